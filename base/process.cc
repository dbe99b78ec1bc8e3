#include "base/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>

#include "base/files.h"
#include "base/text.h"

namespace mailcell {
namespace {

constexpr std::size_t kMaxOutputBytes = 256 << 20;

std::vector<char*> PointersTo(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

class SpawnPlan {
 public:
  explicit SpawnPlan(const Command& command) {
    posix_spawn_file_actions_init(&actions_);
    posix_spawnattr_init(&attributes_);
    if (!command.directory.empty()) {
      posix_spawn_file_actions_addchdir_np(&actions_, command.directory.c_str());
    }
    // libmilter blocks and ignores signals, and a child would inherit both.
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes_, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes_, &signals);
    const int group = command.own_process_group ? POSIX_SPAWN_SETPGROUP : 0;
    posix_spawnattr_setflags(
        &attributes_, static_cast<short>(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | group));
  }
  SpawnPlan(const SpawnPlan&) = delete;
  SpawnPlan& operator=(const SpawnPlan&) = delete;
  ~SpawnPlan() {
    posix_spawnattr_destroy(&attributes_);
    posix_spawn_file_actions_destroy(&actions_);
  }

  Status PassOnly(std::vector<int> fds) {
    fds.resize(std::max<std::size_t>(fds.size(), 3), -1);
    const int count = static_cast<int>(fds.size());
    int target = 0;
    for (const int fd : fds) {
      if (fd < 0) {
        posix_spawn_file_actions_addopen(&actions_, target++, "/dev/null", O_RDWR, 0);
        continue;
      }
      // Copied above the targets first, so that no move overwrites a later one's source.
      const Fd& copy = copies_.emplace_back(fcntl(fd, F_DUPFD_CLOEXEC, count));
      if (!copy.valid()) return SystemError("copy a descriptor");
      posix_spawn_file_actions_adddup2(&actions_, copy.get(), target++);
    }
    posix_spawn_file_actions_addclosefrom_np(&actions_, count);
    return {};
  }

  Result<int> Spawn(Command command) const {
    const std::vector<char*> argv = PointersTo(command.argv);
    std::vector<char*> environment;
    if (command.environment) environment = PointersTo(*command.environment);
    pid_t pid = 0;
    errno = posix_spawnp(&pid, argv[0], &actions_, &attributes_, argv.data(),
                         command.environment ? environment.data() : environ);
    if (errno != 0) return SystemError("run", command.argv[0]);
    return pid;
  }

 private:
  posix_spawn_file_actions_t actions_{};
  posix_spawnattr_t attributes_{};
  std::vector<Fd> copies_;
};

Result<std::string> ReadFromStart(const Fd& file) {
  lseek(file.get(), 0, SEEK_SET);
  return ReadUpTo(file.get(), kMaxOutputBytes);
}

}  // namespace

std::string Exit::Describe() const {
  return signal != 0 ? fmt::format("was killed by signal {}", signal)
                     : fmt::format("exited with status {}", status);
}

Result<Process> Process::Start(const Command& command) {
  SpawnPlan plan(command);
  RETURN_IF_ERROR(plan.PassOnly(command.fds));
  ASSIGN_OR_RETURN(const int pid, plan.Spawn(command));
  Fd pidfd(static_cast<int>(syscall(SYS_pidfd_open, pid, 0)));
  if (!pidfd.valid()) {
    Error error = SystemError("watch", command.argv[0]);
    kill(pid, SIGKILL);
    waitpid(pid, nullptr, 0);
    return error;
  }
  return Process(pid, std::move(pidfd));
}

Process::~Process() {
  if (!pidfd_.valid()) return;
  Signal(SIGKILL);
  Wait();
}

void Process::Signal(int signal) const {
  if (!exit_) kill(pid_, signal);
}

Exit Process::Wait() {
  if (!exit_) {
    int status = 0;
    if (TEMP_FAILURE_RETRY(waitpid(pid_, &status, 0)) < 0) {
      exit_ = Exit{.status = -1};
    } else {
      exit_ = WIFSIGNALED(status) ? Exit{.signal = WTERMSIG(status)} : Exit{WEXITSTATUS(status)};
    }
  }
  return *exit_;
}

std::optional<Exit> Process::WaitUntil(Deadline deadline) {
  if (!WaitReadable(pidfd_.get(), deadline)) return std::nullopt;
  return Wait();
}

Result<Output> RunCommand(Command command, std::string_view input, Duration timeout) {
  ASSIGN_OR_RETURN(const Fd in, MakeMemoryFile("stdin", input));
  ASSIGN_OR_RETURN(const Fd out, MakeMemoryFile("stdout"));
  ASSIGN_OR_RETURN(const Fd err, MakeMemoryFile("stderr"));
  command.fds = {in.get(), out.get(), err.get()};
  ASSIGN_OR_RETURN(Process child, Process::Start(command));
  const std::optional<Exit> exit = child.WaitUntil(DeadlineAfter(timeout));
  if (!exit) {
    if (command.own_process_group) kill(-child.pid(), SIGKILL);
    return Fail(Code::kTimeout, "{} did not finish in {}", command.argv[0],
                FormatDuration(timeout));
  }
  Output output{.exit = *exit};
  ASSIGN_OR_RETURN(output.out, ReadFromStart(out));
  ASSIGN_OR_RETURN(output.err, ReadFromStart(err));
  return output;
}

Result<std::string> OutputOf(Command command, Duration timeout) {
  const std::string name = command.argv[0];
  ASSIGN_OR_RETURN(Output output, RunCommand(std::move(command), "", timeout));
  if (!output.exit.succeeded()) {
    return Fail(Code::kFailed, "{} {}: {}", name, output.exit.Describe(), Trim(output.err));
  }
  return std::move(output.out);
}

std::optional<std::string> FindProgram(const std::string& name) {
  const auto runnable = [](const std::string& path) {
    return access(path.c_str(), X_OK) == 0 && !IsDirectory(path);
  };
  if (Contains(name, "/")) return runnable(name) ? std::optional(name) : std::nullopt;
  const char* path = std::getenv("PATH");
  const std::string search = fmt::format("{}:/usr/bin:/usr/sbin", path != nullptr ? path : "");
  for (const std::string_view directory : Split(search, ':')) {
    std::string candidate = fmt::format("{}/{}", directory, name);
    if (runnable(candidate)) return candidate;
  }
  return std::nullopt;
}

bool WaitReadable(int fd, Deadline deadline) {
  pollfd watched{.fd = fd, .events = POLLIN};
  while (true) {
    const auto left = std::chrono::ceil<Duration>(deadline - std::chrono::steady_clock::now());
    const auto timeout = static_cast<int>(std::clamp<Duration::rep>(left.count(), 0, INT_MAX));
    const int ready = poll(&watched, 1, timeout);
    if (ready >= 0 || errno != EINTR) return ready > 0;
  }
}

}  // namespace mailcell
