// usage: mailcell-bench FOLDER-OF-MAIL
// Prints what a cell costs on this machine, each figure beside a baseline from the same run.

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <thread>

#include "app/config/config.h"
#include "app/scan_input.h"
#include "base/files.h"
#include "base/log.h"
#include "base/process.h"
#include "milter/intake.h"
#include "sandbox/cell_factory.h"
#include "sandbox/channel.h"
#include "sandbox/vmm/qemu.h"
#include "tests/benchmarks/scaling.h"

namespace mailcell {
namespace {

constexpr std::size_t kRestores = 200;
constexpr std::size_t kSingleMessages = 40;
constexpr std::size_t kBurstMessages = 300;
constexpr Duration kPatience = std::chrono::minutes(10);

double Percentile(std::vector<double> samples, std::size_t percent) {
  std::ranges::sort(samples);
  return samples.at((samples.size() * percent + 99) / 100 - 1);
}

// What each message would wait for if there were no snapshot.
Result<double> ColdBootMs(const SandboxSettings& sandbox, const VirtualHardware& hardware) {
  ASSIGN_OR_RETURN(const auto vmm, MakeQemuDriver(sandbox));
  ASSIGN_OR_RETURN(const Image image, FindImage(sandbox.image_dir));
  ASSIGN_OR_RETURN(const ImageFiles files, LoadImage(image));
  const Stopwatch watch;
  const Deadline deadline = DeadlineAfter(kPatience);
  ASSIGN_OR_RETURN(const auto vm, vmm->Boot(hardware, files.kernel, files.initrd, deadline));
  RETURN_IF_ERROR(WakeGuest(vm->machine(), deadline));
  return watch.ElapsedMs();
}

Status MeasureRestores(const SandboxSettings& sandbox) {
  ASSIGN_OR_RETURN(const auto factory, CellFactory::Open(sandbox));
  ASSIGN_OR_RETURN(const double boot_ms, ColdBootMs(sandbox, factory->hardware()));
  std::vector<double> times;
  while (times.size() < kRestores) {
    ASSIGN_OR_RETURN(const OpenCell cell, factory->MakeCell());
    times.push_back(cell.info().restore_ms);
  }
  fmt::print("{} cores, {}, {} TAP\n", std::thread::hardware_concurrency(),
             Name(factory->hardware().accel), factory->hardware().network ? "with a" : "with no");
  fmt::print("cold boot to first answer        {:.0f} ms\n", boot_ms);
  fmt::print(
      "restore to first answer          p50 {:.0f} ms, p99 {:.0f} ms ({:.0f}x faster; n={})\n",
      Percentile(times, 50), Percentile(times, 99), boot_ms / Percentile(times, 50), times.size());
  return {};
}

// Feeds the real triage role through the store, as the milter does.
class Feeder {
 public:
  Feeder(Store& store, const Config& config, std::vector<std::string> mails)
      : store_(&store), router_(config.milter.mailboxes), mails_(std::move(mails)) {}

  // Returns the milliseconds from the first being spooled to the last being drafted.
  Result<double> Triage(std::size_t count) {
    const Stopwatch watch;
    std::vector<std::string> ids;
    for (; ids.size() < count; ++sent_) {
      // Another sender each time, or it would be a redelivery.
      const Envelope envelope{.sender = fmt::format("sender{}@example.org", sent_)};
      ASSIGN_OR_RETURN(const auto spooled,
                       TakeIn(*store_, router_, envelope, {{"support", "shop.test"}},
                              mails_[sent_ % mails_.size()]));
      ids.push_back(spooled.front());
    }
    for (const std::string& id : ids) RETURN_IF_ERROR(Await(id, Duration(count > 1 ? 50 : 2)));
    return watch.ElapsedMs();
  }

 private:
  Status Await(const std::string& id, Duration interval) const {
    for (const Stopwatch watch; watch.ElapsedMs() < kPatience.count();) {
      ASSIGN_OR_RETURN(const Message message, store_->Get(id));
      if (message.state == MessageState::kPending) return {};
      if (!message.problem.empty()) return Fail(Code::kFailed, "{}", message.problem);
      std::this_thread::sleep_for(interval);
    }
    return Fail(Code::kTimeout, "{} was not triaged", id);
  }

  Store* store_;
  Router router_;
  std::vector<std::string> mails_;
  std::size_t sent_ = 0;
};

Status MeasureService(const Config& config, std::vector<std::string> mails) {
  ASSIGN_OR_RETURN(const auto store, Store::Open(config.state_dir, Store::IfMissing::kCreate));
  ASSIGN_OR_RETURN(Process service,
                   Process::Start({.argv = {BesideProgram("mailcell"), "serve", "--role=triage",
                                            "--config", config.path}}));
  Feeder feeder(*store, config, std::move(mails));
  RETURN_IF_ERROR(feeder.Triage(1));  // Waits out the service's start.

  std::vector<double> times;
  while (times.size() < kSingleMessages) {
    std::this_thread::sleep_for(Duration(400));  // For the pool to fill again.
    ASSIGN_OR_RETURN(times.emplace_back(), feeder.Triage(1));
  }
  fmt::print("spooled to drafted, warm pool    p50 {:.0f} ms, slowest {:.0f} ms (n={})\n",
             Percentile(times, 50), Percentile(times, 100), times.size());
  ASSIGN_OR_RETURN(const double burst_ms, feeder.Triage(kBurstMessages));
  fmt::print("sustained, a new cell for each   {:.1f} messages/s (n={})\n",
             1000 * kBurstMessages / burst_ms, kBurstMessages);
  service.Signal(SIGTERM);
  service.Wait();
  return {};
}

Status Bench(const std::string& corpus) {
  std::vector<std::string> mails;
  const auto keep = [&](ScanInput input) -> Status {
    if (!input.fault && input.document_name.empty()) mails.push_back(std::move(input.content));
    return {};
  };
  RETURN_IF_ERROR(ForEachInput(corpus, keep));
  if (mails.empty()) return Fail(Code::kUsage, "{} holds no mail", corpus);

  ASSIGN_OR_RETURN(const TemporaryDirectory scratch, TemporaryDirectory::Make());
  const std::string path = scratch.path() + "/mailcell.toml";
  RETURN_IF_ERROR(
      ReplaceFile(path, "state_dir = 'state'\n[[mailbox]]\naddress = 'support@shop.test'\n"));
  ASSIGN_OR_RETURN(const Config config, LoadConfig(path));
  RETURN_IF_ERROR(MeasureRestores(config.sandbox));
  RETURN_IF_ERROR(MeasureService(config, std::move(mails)));
  return MeasureScaling(config.sandbox);
}

}  // namespace
}  // namespace mailcell

int main(int argc, char** argv) {
  mailcell::SilenceLog();
  const mailcell::Status status = mailcell::Bench(argc > 1 ? argv[1] : ".");
  if (!status.ok()) mailcell::Tell(status.error().message);
  return status.ok() ? 0 : 1;
}
