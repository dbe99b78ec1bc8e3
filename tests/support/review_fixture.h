// `mailcell review`, through a pseudo-terminal.
#pragma once

#include <fcntl.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <thread>

#include "tests/support/queue_fixture.h"

namespace mailcell {

class Review : public QueueTest {
 protected:
  void Start(const std::vector<std::string>& variables = {}) {
    site.WriteConfig();
    ASSERT_EQ(unlockpt(master_.get()), 0);
    slave_ = Must(OpenFile(ptsname(master_.get()), O_RDWR | O_NOCTTY));
    Resize(24, 80);
    Command command{.argv = {"env", "-u", "NO_COLOR", "-u", "VISUAL", "TERM=xterm"},
                    .fds = {slave_.get(), slave_.get(), slave_.get()}};
    command.argv.insert(command.argv.end(), variables.begin(), variables.end());
    command.argv.insert(command.argv.end(),
                        {kProgram, "review", "--config", site.Path("mailcell.toml")});
    process.emplace(Must(Process::Start(command)));
    Await("q quit");
  }

  void Resize(std::uint16_t rows, std::uint16_t columns) {
    const winsize size{.ws_row = rows, .ws_col = columns};
    ASSERT_EQ(ioctl(master_.get(), TIOCSWINSZ, &size), 0);
    if (process) process->Signal(SIGWINCH);
  }

  // Whether `text` has been written since the last keys.
  bool Shows(std::string_view text) {
    for (std::array<char, 4096> buffer{};
         WaitReadable(master_.get(), DeadlineAfter(Duration(1)));) {
      const ssize_t count = read(master_.get(), buffer.data(), buffer.size());
      if (count <= 0) break;
      output.append(buffer.data(), static_cast<std::size_t>(count));
    }
    return Contains(output, text);
  }
  void Await(std::string_view text) {
    WaitFor(text, [&] { return Shows(text); });
  }
  void Type(std::string_view keys) {
    Shows("");
    output.clear();
    Must(WriteAll(master_.get(), keys));
  }
  void Press(std::string_view keys, std::string_view answer) {
    Type(keys);
    Await(answer);
  }
  // As a person does, who looks first, and again if told that it was too quick.
  void Approve(std::string_view answer) {
    WaitFor("a key that counts", [&] {
      std::this_thread::sleep_for(Duration(600));
      Type("a");
      WaitFor(answer, [&] { return Shows("too quick") || Shows(answer); });
      return !Shows("too quick");
    });
  }
  bool Echoes() const {
    termios mode{};
    return tcgetattr(slave_.get(), &mode) == 0 && (mode.c_lflag & ECHO) != 0;
  }

  std::optional<Process> process;
  std::string output;

 private:
  Fd master_ = Must(OpenFile("/dev/ptmx", O_RDWR | O_NOCTTY));
  Fd slave_;
};

}  // namespace mailcell
