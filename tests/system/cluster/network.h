// Hosts in network namespaces of the test's own, joined by a switch that has no uplink.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "base/process.h"

namespace mailcell {

class Host {
 public:
  // It lasts as long as this object, or the process.
  Host(std::string name, std::string address);

  const std::string& name() const { return name_; }
  const std::string& address() const { return address_; }
  int pid() const { return keeper_.pid(); }
  // Goes before a command that is to run there.
  std::vector<std::string> Prefix() const;
  // Runs lines of `ip -batch`.
  void Ip(const std::string& lines) const;
  // The calling thread's later sockets are this host's.
  void MoveThreadHere() const;

 private:
  std::string name_;
  std::string address_;
  Process keeper_;
};

class Network {
 public:
  Network();
  const Host& Add(const std::string& name);
  // At the switch, so that the host's packets vanish and it is not told.
  void SetCutOff(const Host& host, bool cut) const;

 private:
  Host switch_;
  std::deque<Host> hosts_;
};

}  // namespace mailcell
