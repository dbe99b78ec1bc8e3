#include "ingest/agent/loop/shell.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "base/fd.h"
#include "base/process.h"
#include "ingest/agent/loop/parts.h"
#include "ingest/extract/confine.h"

namespace mailcell::ingest::agent::loop {
namespace {

constexpr const char* kBusyBox = "/bin/busybox";
constexpr std::size_t kProcesses = 32;
constexpr std::size_t kFileBytes = 64 << 20;
// As timeout(1) and sh have them.
constexpr int kTimedOut = 124;
constexpr int kCannotRun = 126;
constexpr int kSignalled = 128;

[[noreturn]] void BecomeShell(const std::string& command, const std::string& folder, int output,
                              Duration time) {
  const std::array<const char*, 4> argv{"sh", "-c", command.c_str(), nullptr};
  const std::array<const char*, 3> environment{"PATH=/bin", "HOME=/tmp", nullptr};
  if (setpgid(0, 0) == 0 && dup2(output, STDOUT_FILENO) >= 0 && dup2(output, STDERR_FILENO) >= 0 &&
      dup2(open("/dev/null", O_RDONLY), STDIN_FILENO) >= 0 &&
      close_range(STDERR_FILENO + 1, ~0U, 0) == 0 && chdir(folder.c_str()) == 0 &&
      extract::ConfineThisProcess(
          {.time = time, .processes = kProcesses, .file_bytes = kFileBytes})) {
    // NOLINTBEGIN(cppcoreguidelines-pro-type-const-cast): execve changes neither.
    execve(kBusyBox, const_cast<char**>(argv.data()), const_cast<char**>(environment.data()));
    // NOLINTEND(cppcoreguidelines-pro-type-const-cast)
  }
  _exit(kCannotRun);
}

bool HasEnded(pid_t child) {
  siginfo_t info{};
  return waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid != 0;
}

// The end of the output says nothing: a shell can close it early, and its jobs keep it open. So
// the caller holds the pipe open, and this watches the shell. Returns false at the deadline.
bool Collect(pid_t shell, int pipe_fd, Deadline deadline, std::size_t max_bytes,
             std::string& output) {
  std::array<char, 4096> buffer{};
  while (output.size() <= max_bytes) {
    if (Deadline::clock::now() >= deadline) return false;
    const bool ended = HasEnded(shell);
    if (WaitReadable(pipe_fd, DeadlineAfter(Duration(ended ? 0 : 20)))) {
      const ssize_t count = read(pipe_fd, buffer.data(), buffer.size());
      if (count > 0) output.append(buffer.data(), static_cast<std::size_t>(count));
    } else if (ended) {
      break;
    }
  }
  return true;
}

// Returns the shell's exit code. In a cell we are init, so its orphans are ours to reap.
int EndGroup(pid_t shell) {
  kill(-shell, SIGKILL);
  kill(shell, SIGKILL);
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(shell, &status, 0));
  while (TEMP_FAILURE_RETRY(waitpid(-shell, nullptr, 0)) > 0) {
  }
  return WIFSIGNALED(status) ? kSignalled + WTERMSIG(status) : WEXITSTATUS(status);
}

}  // namespace

Result<ToolResult> RunShell(const std::string& command, const std::string& folder, Duration time,
                            std::size_t max_bytes) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return SystemError("make", "a pipe");
  const Fd ours(ends[0]);
  const Fd theirs(ends[1]);
  const pid_t shell = fork();
  if (shell < 0) return SystemError("fork", "a shell");
  if (shell == 0) BecomeShell(command, folder, theirs.get(), time);

  ToolResult result;
  const bool in_time = Collect(shell, ours.get(), DeadlineAfter(time), max_bytes, result.text);
  result.exit_code = EndGroup(shell);
  if (result.text.size() > max_bytes) {
    result.text.resize(StartOf(result.text, max_bytes).size());
    result.text += "\n[cut: too much output]";
  } else if (!in_time) {
    result.text += fmt::format("\n[stopped after {}]", FormatDuration(time));
    result.exit_code = kTimedOut;
  }
  return result;
}

}  // namespace mailcell::ingest::agent::loop
