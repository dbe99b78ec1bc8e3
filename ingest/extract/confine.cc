#include "ingest/extract/confine.h"

#include <fcntl.h>
#include <grp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <new>
#include <optional>

#include "base/fd.h"
#include "base/files.h"
#include "base/process.h"
#include "base/text.h"

namespace mailcell::ingest::extract {
namespace {

constexpr uid_t kNobody = 65534;
// Beyond what the child inherits. It fits the cell beside a large message.
constexpr rlim_t kMemoryBytes = 320 << 20;
constexpr int kNotConfinedStatus = 70;
constexpr int kOutOfMemoryStatus = 71;

bool SetLimit(int resource, rlim_t value) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0) return false;
  limit.rlim_cur = limit.rlim_max = std::min(value, limit.rlim_max);
  return setrlimit(resource, &limit) == 0;
}

bool LimitMemory() {
  const Result<std::string> statm = ReadFile("/proc/self/statm");
  if (!statm.ok()) return false;
  const std::optional<std::int64_t> pages = ParseInteger(statm->substr(0, statm->find(' ')));
  if (!pages) return false;
  // Should the cell still run short, the kernel takes this process and not its parent.
  if (const Result<Fd> score = OpenFile("/proc/self/oom_score_adj", O_WRONLY); score.ok()) {
    static_cast<void>(WriteAll(score->get(), "1000"));
  }
  return SetLimit(RLIMIT_AS, static_cast<rlim_t>(*pages * getpagesize()) + kMemoryBytes);
}

bool DropRoot() {
  return geteuid() != 0 ||
         (setgroups(0, nullptr) == 0 && setgid(kNobody) == 0 && setuid(kNobody) == 0);
}

// `kept` is above the standard descriptors, so no library's warning can land in the result.
bool CloseAllBut(int kept) {
  const auto fd = static_cast<unsigned>(kept);
  return close_range(0, fd - 1, 0) == 0 && close_range(fd + 1, ~0U, 0) == 0;
}

// Never returns or unwinds, since the frames above belong to the parent's program.
[[noreturn]] void RunChild(const std::function<std::string()>& work, int pipe_fd,
                           Duration time) noexcept {
  const int result_fd = fcntl(pipe_fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  if (result_fd < 0 || !CloseAllBut(result_fd) || !ConfineThisProcess({.time = time}))
    _exit(kNotConfinedStatus);
  try {
    const std::string result = work();
    const std::size_t size = result.size();
    const std::string_view header(reinterpret_cast<const char*>(&size), sizeof size);
    _exit(WriteAll(result_fd, header).ok() && WriteAll(result_fd, result).ok() ? 0 : 1);
  } catch (const std::bad_alloc&) {
    _exit(kOutOfMemoryStatus);
  }
}

// The result, which follows its size. Nothing if the child ends without a whole one. The end of the
// output alone does not show that, because a child can close its pipe and carry on.
Result<std::optional<std::string>> Collect(pid_t child, int pipe_fd, Duration time,
                                           std::size_t max_bytes) {
  const Deadline deadline = DeadlineAfter(time);
  std::string output;
  std::array<char, 16 << 10> buffer{};
  while (WaitReadable(pipe_fd, deadline)) {
    const ssize_t count = TEMP_FAILURE_RETRY(read(pipe_fd, buffer.data(), buffer.size()));
    if (count < 0) return SystemError("read from", "the parser");
    if (count == 0) {
      const Fd exit_fd(static_cast<int>(syscall(SYS_pidfd_open, child, 0)));
      if (!exit_fd.valid()) return SystemError("watch", "the parser");
      if (WaitReadable(exit_fd.get(), deadline)) return std::optional<std::string>();
      break;
    }
    output.append(buffer.data(), static_cast<std::size_t>(count));
    std::size_t size = 0;
    if (output.size() < sizeof size) continue;
    std::memcpy(&size, output.data(), sizeof size);
    if (size > max_bytes) return Fail(Code::kTooLarge, "the parser returned too much");
    if (output.size() - sizeof size >= size)
      return std::optional(std::move(output.erase(0, sizeof size).erase(size)));
  }
  return Fail(Code::kTimeout, "reading took longer than {}", FormatDuration(time));
}

Result<Exit> Reap(pid_t child) {
  int status = 0;
  if (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0)
    return SystemError("wait for", "the parser");
  return WIFSIGNALED(status) ? Exit{.signal = WTERMSIG(status)}
                             : Exit{.status = WEXITSTATUS(status)};
}

// Killed, and not yet waited for: taking a process apart is slow, and need not hold up its result.
pid_t last_parser = 0;

}  // namespace

bool ConfineThisProcess(const Allowance& allowance) {
  const auto seconds = std::chrono::ceil<std::chrono::seconds>(allowance.time).count();
  // A change of user clears the parent-death signal, so that is set after it.
  return LimitMemory() && DropRoot() && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 &&
         prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         SetLimit(RLIMIT_NPROC, allowance.processes) && SetLimit(RLIMIT_CORE, 0) &&
         SetLimit(RLIMIT_FSIZE, allowance.file_bytes) &&
         SetLimit(RLIMIT_CPU, static_cast<rlim_t>(seconds) + 1);
}

void ReapLastParser() {
  if (last_parser != 0) static_cast<void>(Reap(std::exchange(last_parser, 0)));
}

Result<std::string> RunConfined(const std::function<std::string()>& work, Duration time,
                                std::size_t max_bytes) {
  ReapLastParser();  // So that its memory is free.
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return SystemError("make", "a pipe");
  const Fd ours(ends[0]);
  Fd theirs(ends[1]);
  const pid_t child = fork();
  if (child < 0) return SystemError("fork", "a parser");
  if (child == 0) RunChild(work, theirs.get(), time);
  theirs.Close();

  Result<std::optional<std::string>> output = Collect(child, ours.get(), time, max_bytes);
  kill(child, SIGKILL);
  if (output.ok() && *output) {
    last_parser = child;
    return **std::move(output);
  }
  ASSIGN_OR_RETURN(const Exit exit, Reap(child));
  RETURN_IF_ERROR(output);
  if (exit.status == kNotConfinedStatus) return Fail(Code::kFailed, "cannot confine the parser");
  if (exit.status == kOutOfMemoryStatus) {
    return Fail(Code::kTooLarge, "reading needs more than {} of memory", FormatSize(kMemoryBytes));
  }
  return Fail(Code::kMalformed, "the parser {}", exit.Describe());
}

}  // namespace mailcell::ingest::extract
