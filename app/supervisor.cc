#include "app/supervisor.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <list>
#include <optional>

#include "base/files.h"
#include "base/log.h"
#include "base/process.h"

namespace mailcell {
namespace {

// The child's end of a socket to the supervisor, on which it says that it is ready.
constexpr int kSupervisorFd = 3;
constexpr int kConfigFd = 4;
// Work that is cut off after this resumes at the next start.
constexpr Duration kStopPatience = std::chrono::seconds(20);
constexpr Duration kFirstRestart = std::chrono::milliseconds(250);
constexpr Duration kLongestRestart = std::chrono::seconds(30);

Result<Fd> CatchStopSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGINT);
  // Unless we were started by nohup.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) {
    std::signal(SIGHUP, SIG_DFL);
    sigaddset(&signals, SIGHUP);
  }
  std::signal(SIGPIPE, SIG_IGN);  // A log reader that goes away must not stop the mail.
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  Fd fd(signalfd(-1, &signals, SFD_CLOEXEC));
  if (!fd.valid()) return SystemError("catch signals");
  return fd;
}

struct Slot {
  const Child* child = nullptr;
  std::optional<Process> process;
  Fd link;
  bool ready = false;
  Stopwatch uptime;
  std::int64_t quick_deaths = 0;
  Deadline restart_at;

  Status Start(std::string_view config) {
    ASSIGN_OR_RETURN(const Fd config_file, MakeMemoryFile("config", config));
    ASSIGN_OR_RETURN(FdPair pair, MakeSocketPair());
    ASSIGN_OR_RETURN(Process started, Process::Start({.argv = child->argv,
                                                      .fds = {-1, STDOUT_FILENO, STDERR_FILENO,
                                                              pair.theirs.get(), config_file.get()},
                                                      .own_process_group = true}));
    process.emplace(std::move(started));
    link = std::move(pair.ours);
    uptime = Stopwatch();
    return {};
  }

  void PlanRestart(std::string_view reason) {
    const bool lasted = uptime.ElapsedMs() > 2.0 * kLongestRestart.count();
    quick_deaths = lasted ? 1 : quick_deaths + 1;
    const Duration delay = std::min(kLongestRestart, BackOff(kFirstRestart, quick_deaths));
    Log("role-ended",
        {{"role", child->role}, {"reason", reason}, {"restart_in", FormatDuration(delay)}});
    process.reset();
    uptime = Stopwatch();
    restart_at = DeadlineAfter(delay);
  }
};

class Supervisor {
 public:
  Supervisor(const std::vector<Child>& children, std::string_view config, Fd signals)
      : config_(config), signals_(std::move(signals)) {
    for (const Child& child : children) slots_.emplace_back().child = &child;
  }

  Status Run() {
    while (!WaitReadable(signals_.get(), Deadline())) {
      for (Slot& slot : slots_) RETURN_IF_ERROR(Tend(slot));
      if (!serving_ && std::ranges::all_of(slots_, &Slot::ready)) {
        serving_ = true;
        Log("ready");
      }
      Sleep();
    }
    Log("stopping");
    return {};
  }

  void StopAll() {
    for (Slot& slot : slots_) {
      if (slot.process) slot.process->Signal(SIGTERM);
    }
    const Deadline deadline = DeadlineAfter(kStopPatience);
    for (Slot& slot : slots_) {
      if (slot.process && !slot.process->WaitUntil(deadline)) {
        Log("role-killed", {{"role", slot.child->role}});
      }
      slot.process.reset();
    }
  }

 private:
  // Fails only before all have been ready.
  Status Tend(Slot& slot) const {
    if (!slot.process) {
      if (std::chrono::steady_clock::now() < slot.restart_at) return {};
      Status started = slot.Start(config_);
      if (started.ok() || !serving_) return started;
      slot.PlanRestart(started.error().message);
    } else if (const std::optional<Exit> exit = slot.process->WaitUntil(Deadline())) {
      if (!serving_ && slot.child->essential) {
        return Fail(exit->status == 2 ? Code::kUsage : Code::kFailed,
                    "the {} role {}, so the service does not start", slot.child->role,
                    exit->Describe());
      }
      slot.ready = true;  // The others do not wait for it.
      slot.PlanRestart(exit->Describe());
    } else if (!slot.ready && WaitReadable(slot.link.get(), Deadline())) {
      const Result<std::string> word = ReadUpTo(slot.link.get(), 1);
      slot.ready = word.ok() && !word->empty();
    }
    return {};
  }

  void Sleep() {
    std::vector<pollfd> watched{{signals_.get(), POLLIN, 0}};
    int timeout_ms = -1;
    for (const Slot& slot : slots_) {
      if (!slot.process) {
        timeout_ms = static_cast<int>(kFirstRestart.count());
        continue;
      }
      watched.push_back({slot.process->exit_fd(), POLLIN, 0});
      if (!slot.ready) watched.push_back({slot.link.get(), POLLIN, 0});
    }
    poll(watched.data(), watched.size(), timeout_ms);
  }

  std::string_view config_;
  Fd signals_;
  std::list<Slot> slots_;
  bool serving_ = false;
};

}  // namespace

Status Supervise(const std::vector<Child>& children, std::string_view config) {
  ASSIGN_OR_RETURN(Fd signals, CatchStopSignals());
  Supervisor supervisor(children, config, std::move(signals));
  Status status = supervisor.Run();
  supervisor.StopAll();
  return status;
}

Status DieWithSupervisor() {
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0) return SystemError("tie the role to its supervisor");
  // It never writes, so a readable socket means that it died before the line above.
  if (WaitReadable(kSupervisorFd, Deadline())) return Fail(Code::kFailed, "there is no supervisor");
  return {};
}

Result<std::string> ConfigFromSupervisor() { return ReadToEnd(Fd(kConfigFd).get(), kLargestFile); }

void TellSupervisorReady() { static_cast<void>(WriteAll(kSupervisorFd, "R")); }

}  // namespace mailcell
