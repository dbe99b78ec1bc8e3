// Child processes, started from an argument vector and never through a shell.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fd.h"
#include "base/result.h"
#include "base/time.h"

namespace mailcell {

struct Command {
  std::vector<std::string> argv;  // argv[0] is looked up in PATH unless it holds a slash.
  std::vector<int> fds;           // These become the child's 0, 1, 2, ...; -1 is /dev/null.
  std::optional<std::vector<std::string>> environment;  // Ours if not given.
  std::string directory;                                // Ours if empty.
  bool own_process_group = false;                       // Keeps the terminal's Ctrl-C from it.
};

struct Exit {
  int status = 0;  // Meaningful if `signal` is 0.
  int signal = 0;

  bool succeeded() const { return status == 0 && signal == 0; }
  // "exited with status 3" or "was killed by signal 9".
  std::string Describe() const;
};

// Owns a child, and kills and reaps it on destruction if it still runs.
class Process {
 public:
  // The child gets default signal handling, and no descriptor but those listed.
  static Result<Process> Start(const Command& command);
  Process(Process&&) = default;
  Process& operator=(Process&&) = delete;
  ~Process();

  int pid() const { return pid_; }
  // Becomes readable when the child ends.
  int exit_fd() const { return pidfd_.get(); }
  void Signal(int signal) const;
  Exit Wait();
  // Nothing if the child still runs at the deadline.
  std::optional<Exit> WaitUntil(Deadline deadline);

 private:
  Process(int pid, Fd pidfd) : pid_(pid), pidfd_(std::move(pidfd)) {}

  int pid_;
  Fd pidfd_;
  std::optional<Exit> exit_;
};

struct Output {
  Exit exit;
  std::string out;
  std::string err;
};

// Runs `command`, whose `fds` are ignored, to its end. The whole input is in place before the
// child starts, so our death cannot cut it short. Returns kTimeout after killing a slow child.
Result<Output> RunCommand(Command command, std::string_view input, Duration timeout);
// Returns what the command printed, or an error that quotes its stderr if it did not succeed.
Result<std::string> OutputOf(Command command, Duration timeout = std::chrono::minutes(10));

// Searches PATH and then the sbin directories, unless `name` holds a slash.
std::optional<std::string> FindProgram(const std::string& name);
// False if `fd` is still not readable at the deadline.
bool WaitReadable(int fd, Deadline deadline);

}  // namespace mailcell
