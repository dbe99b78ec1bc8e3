#include "tests/system/cluster/network.h"

#include <fcntl.h>
#include <sched.h>

#include "base/text.h"
#include "tests/support/site.h"

namespace mailcell {

Host::Host(std::string name, std::string address)
    : name_(std::move(name)),
      address_(std::move(address)),
      keeper_(Must(
          Process::Start({.argv = {"setpriv", "--pdeathsig=KILL", "unshare", "--net", "--uts", "sh",
                                   "-c", "hostname \"$0\" && exec sleep 3600", name_}}))) {
  WaitFor("a host", [&] { return ReadOrEmpty(fmt::format("/proc/{}/comm", pid())) == "sleep\n"; });
  Ip("link set lo up");
}

std::vector<std::string> Host::Prefix() const {
  return {"nsenter", "--net", "--uts", "--target", std::to_string(pid())};
}

void Host::Ip(const std::string& lines) const {
  Command command{.argv = Prefix()};
  command.argv.insert(command.argv.end(), {"ip", "-batch", "-"});
  const Output output = Must(RunCommand(command, lines + '\n', std::chrono::minutes(1)));
  if (!output.exit.succeeded()) throw std::runtime_error(output.err);
}

void Host::MoveThreadHere() const {
  const Fd space = Must(OpenFile(fmt::format("/proc/{}/ns/net", pid()), O_RDONLY));
  if (setns(space.get(), CLONE_NEWNET) != 0) Must(SystemError("enter", name_));
}

Network::Network() : switch_("switch", "") { switch_.Ip("link add bridge0 up type bridge"); }

const Host& Network::Add(const std::string& name) {
  // The range for documentation, which is nobody's.
  const Host& host = hosts_.emplace_back(name, fmt::format("192.0.2.{}", hosts_.size() + 1));
  switch_.Ip(
      fmt::format("link add {0} type veth peer name eth0 netns {1}\nlink set {0} master bridge0 up",
                  name, host.pid()));
  host.Ip(fmt::format("address add {}/24 dev eth0\nlink set eth0 up", host.address()));
  return host;
}

void Network::SetCutOff(const Host& host, bool cut) const {
  switch_.Ip(fmt::format("link set {} {}", host.name(), cut ? "nomaster" : "master bridge0"));
}

}  // namespace mailcell
