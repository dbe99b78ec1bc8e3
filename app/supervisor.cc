#include "app/supervisor.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <list>
#include <optional>
#include <thread>

#include "base/files.h"
#include "base/host/liveness.h"
#include "base/log.h"
#include "base/process.h"
#include "base/text.h"

namespace mailcell::app {
namespace {

// The child's end of a socket to the supervisor. Its first byte says that it is ready, and each
// later one answers a question.
constexpr int kSupervisorFd = 3;
constexpr int kConfigFd = 4;
// Work that is cut off after this resumes at the next start.
constexpr Duration kStopPatience = std::chrono::seconds(20);
// Longer than a guest may take to boot.
constexpr Duration kStartPatience = std::chrono::minutes(5);
constexpr Duration kFirstRestart = std::chrono::milliseconds(250);
constexpr Duration kLongestRestart = std::chrono::seconds(30);
// Counted and not timed, so that a host that was suspended does not take its roles for hung.
constexpr int kMostUnanswered = 6;

// A hung role is replaced in half of systemd's patience, long before the whole service would be.
Duration QuestionInterval() {
  std::uint64_t microseconds = 0;
  if (sd_watchdog_enabled(0, &microseconds) <= 0) return std::chrono::seconds(10);
  return std::max(Duration(100), Duration(microseconds / 1000) / 2 / kMostUnanswered);
}

void TellSystemd(const std::string& state) { sd_notify(0, state.c_str()); }
bool HasPassed(Deadline deadline) { return std::chrono::steady_clock::now() >= deadline; }
void SendByte(int socket) { send(socket, ".", 1, MSG_DONTWAIT | MSG_NOSIGNAL); }

Result<Fd> CatchSignals(bool has_terminal) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGINT);
  // Unless nohup started us from a terminal.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN || !has_terminal) sigaddset(&signals, SIGHUP);
  std::signal(SIGPIPE, SIG_IGN);  // A log reader that goes away must not stop the mail.
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  if (sigismember(&signals, SIGHUP) == 1) std::signal(SIGHUP, SIG_DFL);
  Fd fd(signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK));
  if (!fd.valid()) return SystemError("catch signals");
  return fd;
}

struct Slot {
  enum class Phase { kAbsent, kStarting, kServing, kStopping, kKilled };

  Child child;
  bool wanted = true;   // The plan has this role.
  bool awaited = true;  // It has neither started nor failed under this plan.
  Phase phase = Phase::kAbsent;
  Deadline phase_ends;     // When to start it, or to lose patience with its start or its stop.
  bool replacing = false;  // The process is of an earlier plan.
  std::optional<Process> process;
  Fd link;
  int unanswered = 0;
  Stopwatch uptime;
  std::int64_t quick_deaths = 0;

  void Enter(Phase next, Deadline ends = Deadline::max()) {
    phase = next;
    phase_ends = ends;
  }

  Status Start(std::string_view config) {
    ASSIGN_OR_RETURN(const Fd config_file, MakeMemoryFile("config", config));
    ASSIGN_OR_RETURN(FdPair pair, MakeSocketPair());
    ASSIGN_OR_RETURN(Process started, Process::Start({.argv = child.argv,
                                                      .fds = {-1, STDOUT_FILENO, STDERR_FILENO,
                                                              pair.theirs.get(), config_file.get()},
                                                      .own_process_group = true}));
    process.emplace(std::move(started));
    link = std::move(pair.ours);
    uptime = Stopwatch();
    Enter(Phase::kStarting, DeadlineAfter(kStartPatience));
    return {};
  }

  void Listen() {
    if (!link.valid() || !WaitReadable(link.get(), Deadline())) return;
    std::array<char, 64> answers{};
    if (read(link.get(), answers.data(), answers.size()) <= 0) return link.Close();
    unanswered = 0;
    if (phase != Phase::kStarting) return;
    Enter(Phase::kServing);
    awaited = false;
  }

  void Question() {
    if (phase != Phase::kServing) return;
    if (++unanswered > kMostUnanswered) return Kill("it no longer answers");
    SendByte(link.get());
  }

  void Stop() {
    if (phase != Phase::kStarting && phase != Phase::kServing) return;
    process->Signal(SIGTERM);
    Enter(Phase::kStopping, DeadlineAfter(kStopPatience));
  }

  // Does not wait: a process that is stuck in the kernel must not take the supervisor with it.
  void Kill(std::string_view reason) {
    Log("role-killed", {{"role", child.role}, {"reason", reason}});
    process->Signal(SIGKILL);
    Enter(Phase::kKilled);
  }

  void Vacate(Duration restart_in) {
    process.reset();
    link.Close();
    replacing = false;
    uptime = Stopwatch();
    Enter(Phase::kAbsent, DeadlineAfter(restart_in));
  }

  void PlanRestart(std::string_view reason) {
    const bool lasted = uptime.ElapsedMs() > 2.0 * kLongestRestart.count();
    quick_deaths = lasted ? 1 : quick_deaths + 1;
    const Duration delay = std::min(kLongestRestart, BackOff(kFirstRestart, quick_deaths));
    Log("role-ended",
        {{"role", child.role}, {"reason", reason}, {"restart_in", FormatDuration(delay)}});
    awaited = false;
    Vacate(delay);
  }
};

class Supervisor {
 public:
  Supervisor(std::function<Result<ServicePlan>()> make_plan, Fd signals, bool hang_up_stops)
      : make_plan_(std::move(make_plan)),
        signals_(std::move(signals)),
        hang_up_stops_(hang_up_stops) {}

  Status Run() {
    ASSIGN_OR_RETURN(ServicePlan first, make_plan_());
    Follow(std::move(first));
    while (true) {
      signalfd_siginfo caught{};
      if (read(signals_.get(), &caught, sizeof caught) > 0) {
        if (caught.ssi_signo != SIGHUP || hang_up_stops_) break;
        reload_asked_ = true;
      }
      for (Slot& slot : slots_) RETURN_IF_ERROR(Tend(slot));
      slots_.remove_if([](const Slot& slot) { return !slot.wanted && !slot.process; });
      if (stage_ != Stage::kServing && std::ranges::none_of(slots_, &Slot::awaited)) Settle();
      if (stage_ == Stage::kServing && std::exchange(reload_asked_, false)) Reload();
      if (HasPassed(next_round_)) QuestionAll();
      Report();
      Sleep();
    }
    Log("stopping");
    return {};
  }

  void StopAll() {
    TellSystemd("STOPPING=1\nSTATUS=Stopping");
    for (Slot& slot : slots_) slot.Stop();
    const Deadline deadline = DeadlineAfter(kStopPatience);
    for (Slot& slot : slots_) {
      if (slot.process && !slot.process->WaitUntil(deadline)) slot.Kill("it did not stop in time");
      slot.process.reset();
    }
  }

 private:
  enum class Stage { kStarting, kServing, kReloading, kUndoing };
  using Phase = Slot::Phase;

  // Each role starts anew as soon as its own old process has finished its work.
  void Follow(ServicePlan plan) {
    plan_ = std::move(plan);
    for (Slot& slot : slots_) {
      slot.wanted = false;
      slot.awaited = true;
      slot.quick_deaths = 0;
      slot.replacing = slot.process.has_value();
      slot.Stop();
      if (!slot.process) slot.Vacate(Duration());
    }
    for (const Child& child : plan_.children) {
      const auto known = std::ranges::find_if(
          slots_, [&](const Slot& slot) { return slot.child.role == child.role; });
      Slot& slot = known != slots_.end() ? *known : slots_.emplace_back();
      slot.child = child;
      slot.wanted = true;
    }
  }

  void Reload() {
    Result<ServicePlan> plan = make_plan_();
    if (!plan.ok()) {
      for (const std::string_view fault : Split(plan.error().message, '\n')) {
        Log("reload-refused", {{"reason", fault}});
      }
      remark_ = "the last reload was refused";
      return;
    }
    Log("reloading");
    TellSystemd("RELOADING=1");
    stage_ = Stage::kReloading;
    remark_.clear();
    former_plan_ = plan_;
    Follow(*std::move(plan));
  }

  void Settle() {
    if (stage_ == Stage::kStarting) Log("ready");
    if (stage_ == Stage::kReloading) Log("reloaded");
    if (stage_ == Stage::kUndoing) Log("reload-undone");
    stage_ = Stage::kServing;
    TellSystemd("READY=1");
  }

  // Fails only before all have been ready.
  Status Tend(Slot& slot) {
    if (slot.process) {
      slot.Listen();
      if (const std::optional<Exit> exit = slot.process->WaitUntil(Deadline())) {
        if (!slot.replacing) {
          return Lost(slot, {exit->status == 2 ? Code::kUsage : Code::kFailed, exit->Describe()});
        }
        slot.Vacate(Duration());
      } else if (HasPassed(slot.phase_ends)) {
        slot.Kill(slot.replacing ? "it did not stop in time" : "it did not start in time");
      }
    }
    if (slot.process || !slot.wanted || !HasPassed(slot.phase_ends)) return {};
    const Status started = slot.Start(plan_.config);
    return started.ok() ? started : Lost(slot, started.error().In("did not start"));
  }

  Status Lost(Slot& slot, const Error& how) {
    const std::string what = fmt::format("the {} role {}", slot.child.role, how.message);
    if (slot.child.essential && stage_ == Stage::kStarting) {
      return Fail(how.code, "{}, so the service does not start", what);
    }
    if (!slot.child.essential || stage_ != Stage::kReloading || !slot.awaited) {
      slot.PlanRestart(how.message);
      return {};
    }
    Log("reload-refused", {{"reason", what + " under the new configuration"}});
    remark_ = "the last reload was undone";
    stage_ = Stage::kUndoing;
    slot.Vacate(Duration());
    Follow(former_plan_);
    return {};
  }

  // The rest may be down for long, as for want of an image, and that is no cause to stop the mail.
  void QuestionAll() {
    next_round_ = DeadlineAfter(question_interval_);
    bool alive = true;
    for (Slot& slot : slots_) {
      slot.Question();
      alive &= !slot.child.essential || slot.phase == Phase::kServing;
    }
    if (alive) TellSystemd("WATCHDOG=1");
  }

  // The line that `systemctl status` shows.
  void Report() {
    std::vector<std::string> serving;
    std::vector<std::string> down;
    for (const Slot& slot : slots_) {
      (slot.phase == Phase::kServing ? serving : down).push_back(slot.child.role);
    }
    std::string line = "STATUS=Serving: " + (serving.empty() ? "nothing" : Join(serving, ", "));
    if (!down.empty()) line += "; waiting for: " + Join(down, ", ");
    if (!remark_.empty()) line += "; " + remark_;
    if (std::exchange(reported_, line) != line) TellSystemd(line);
  }

  void Sleep() {
    std::vector<pollfd> watched{{signals_.get(), POLLIN, 0}};
    Deadline until = next_round_;
    for (const Slot& slot : slots_) {
      until = std::min(until, slot.phase_ends);
      if (slot.process) watched.push_back({slot.process->exit_fd(), POLLIN, 0});
      if (slot.link.valid()) watched.push_back({slot.link.get(), POLLIN, 0});
    }
    const Deadline now = std::chrono::steady_clock::now();
    const Duration left = std::chrono::ceil<Duration>(std::max(until, now) - now);
    poll(watched.data(), watched.size(), static_cast<int>(left.count()));
  }

  std::function<Result<ServicePlan>()> make_plan_;
  Fd signals_;
  bool hang_up_stops_;
  Duration question_interval_ = QuestionInterval();
  ServicePlan plan_;
  ServicePlan former_plan_;
  std::list<Slot> slots_;
  Stage stage_ = Stage::kStarting;
  bool reload_asked_ = false;
  Deadline next_round_;
  std::string remark_;
  std::string reported_;
};

}  // namespace

Status Supervise(const std::function<Result<ServicePlan>()>& make_plan) {
  const bool has_terminal = OpenFile("/dev/tty", O_RDONLY | O_NONBLOCK).ok();
  ASSIGN_OR_RETURN(Fd signals, CatchSignals(has_terminal));
  Supervisor supervisor(make_plan, std::move(signals), has_terminal);
  Status status = supervisor.Run();
  supervisor.StopAll();
  return status;
}

Status DieWithSupervisor() {
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0) return SystemError("tie the role to its supervisor");
  // It has not written yet, so a readable socket means that it died before the line above.
  if (WaitReadable(kSupervisorFd, Deadline())) return Fail(Code::kFailed, "there is no supervisor");
  return {};
}

Result<std::string> ConfigFromSupervisor() { return ReadToEnd(Fd(kConfigFd).get(), kLargestFile); }

void TellSupervisorReady() {
  // The thread inherits this mask, and so takes none of the role's signals.
  sigset_t all;
  sigset_t usual;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &usual);
  std::thread([] {
    for (char question = 0; TEMP_FAILURE_RETRY(read(kSupervisorFd, &question, 1)) == 1;) {
      host::LivenessCheck::Ask([] { SendByte(kSupervisorFd); });
    }
  }).detach();
  pthread_sigmask(SIG_SETMASK, &usual, nullptr);
  SendByte(kSupervisorFd);
}

}  // namespace mailcell::app
