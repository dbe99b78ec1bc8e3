#include "app/review/screen.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <utility>

#include "base/fd.h"
#include "base/utf8.h"

namespace mailcell::app::review {
namespace {

// The second screen, no wrapping at its edge, and marks around what is pasted.
constexpr std::string_view kTakeOver = "\x1b[?1049h\x1b[?7l\x1b[?2004h";
constexpr std::string_view kHandBack = "\x1b[?2004l\x1b[?7h\x1b[m\x1b[?25h\x1b[?1049l";
constexpr std::string_view kPasteStart = "\x1b[200~";
constexpr std::string_view kPasteEnd = "\x1b[201~";
// Escape by itself is told from the start of a sequence by the pause after it.
constexpr Duration kPauseInKey = std::chrono::milliseconds(30);

constexpr auto kKeyNames = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"\x1b[A", "Up"},      {"\x1bOA", "Up"},        {"\x1b[B", "Down"}, {"\x1bOB", "Down"},
     {"\x1b[C", "Right"},   {"\x1bOC", "Right"},     {"\x1b[D", "Left"}, {"\x1bOD", "Left"},
     {"\x1b[5~", "PageUp"}, {"\x1b[6~", "PageDown"}, {"\x1b[H", "Home"}, {"\x1b[1~", "Home"},
     {"\x1b[F", "End"},     {"\x1b[4~", "End"},      {"\x1b", "Escape"}, {"\n", "Enter"},
     {"\r", "Enter"},       {"\t", "Tab"},           {" ", "Space"},     {"\x7f", "Backspace"},
     {"\b", "Backspace"},   {"\x15", "Ctrl-U"}});

constexpr std::array kSignals{SIGHUP,  SIGINT,  SIGQUIT, SIGILL,  SIGABRT, SIGBUS,
                              SIGFPE,  SIGSEGV, SIGPIPE, SIGALRM, SIGTERM, SIGUSR1,
                              SIGUSR2, SIGTSTP, SIGCONT, SIGWINCH};

// For the signal handler.
termios usual_mode;
termios key_mode;
std::array<struct sigaction, kSignals.size()> usual_actions;

// Also drops what was typed, which must reach neither us nor the shell.
bool Switch(const termios& mode, std::string_view codes) {
  return tcsetattr(STDIN_FILENO, TCSAFLUSH, &mode) == 0 &&
         write(STDOUT_FILENO, codes.data(), codes.size()) >= 0;
}

void OnSignal(int signal) {
  if (signal == SIGWINCH) return;  // It is enough that it ends the wait for a key.
  const int saved_errno = errno;
  if (signal == SIGCONT) {
    Switch(key_mode, kTakeOver);
  } else {
    Switch(usual_mode, kHandBack);
    if (signal != SIGTSTP) std::signal(signal, SIG_DFL);
    std::raise(signal == SIGTSTP ? SIGSTOP : signal);
  }
  errno = saved_errno;
}

// 0 if the rest of the key is still to come.
std::size_t KeyLength(std::string_view bytes) {
  if (bytes.starts_with(kPasteStart)) {
    const std::size_t end = bytes.find(kPasteEnd);
    return end == std::string_view::npos ? 0 : end + kPasteEnd.size();
  }
  if (bytes.starts_with("\x1b[") || bytes.starts_with("\x1bO")) {
    const auto* const last =
        std::find_if(bytes.begin() + 2, bytes.end(), [](char c) { return c >= '@'; });
    return last == bytes.end() ? 0 : static_cast<std::size_t>(last - bytes.begin()) + 1;
  }
  std::string_view rest = bytes;
  TakeCodePoint(rest);
  return bytes.size() - rest.size();
}

Key KeyOf(std::string_view bytes) {
  if (bytes.starts_with(kPasteStart)) {
    bytes.remove_suffix(kPasteEnd.size());
    return {std::string(bytes.substr(kPasteStart.size())), true};
  }
  for (const auto& [sequence, name] : kKeyNames) {
    if (bytes == sequence) return {std::string(name)};
  }
  return {std::string(bytes)};
}

bool InputComes(Duration wait) {
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
  return poll(&input, 1, static_cast<int>(wait.count())) > 0;
}

}  // namespace

Status Screen::Check() {
  const char* kind = std::getenv("TERM");
  const bool dumb = kind != nullptr && std::string_view(kind) == "dumb";
  if (isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0 && !dumb) return {};
  return Fail(Code::kUsage,
              "review needs a terminal; without one, use `queue`, `show` and `approve`");
}

Status Screen::Enter() {
  if (tcgetattr(STDIN_FILENO, &usual_mode) != 0)
    return SystemError("read the mode of", "the terminal");
  key_mode = usual_mode;
  key_mode.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | IEXTEN);
  key_mode.c_cc[VMIN] = 1;
  key_mode.c_cc[VTIME] = 0;
  struct sigaction action {};
  action.sa_handler = OnSignal;
  action.sa_flags = SA_RESTART;
  for (std::size_t i = 0; i < kSignals.size(); ++i) {
    sigaction(kSignals[i], nullptr, &usual_actions[i]);
    if (usual_actions[i].sa_handler != SIG_IGN) sigaction(kSignals[i], &action, nullptr);
  }
  entered_ = true;
  return Switch(key_mode, kTakeOver) ? Status() : SystemError("set up", "the terminal");
}

void Screen::Leave() {
  if (!std::exchange(entered_, false)) return;
  Switch(usual_mode, kHandBack);
  for (std::size_t i = 0; i < kSignals.size(); ++i)
    sigaction(kSignals[i], &usual_actions[i], nullptr);
}

Screen::Size Screen::size() {
  winsize size{};
  const bool known =
      ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0;
  return known ? Size{size.ws_row, size.ws_col} : Size{24, 80};
}

Status Screen::Draw(const std::vector<std::string>& lines, bool cursor) {
  std::string frame = "\x1b[?25l";
  for (std::size_t i = 0; i < lines.size(); ++i)
    frame += fmt::format("\x1b[{};1H\x1b[K{}", i + 1, lines[i]);
  return WriteAll(STDOUT_FILENO, frame + (cursor ? "\x1b[?25h" : ""));
}

Result<std::vector<Key>> Screen::Read(Duration wait) {
  for (; InputComes(wait); wait = unread_.ends_with('\x1b') ? kPauseInKey : Duration()) {
    std::array<char, 4096> buffer{};
    const ssize_t count = read(STDIN_FILENO, buffer.data(), buffer.size());
    if (count <= 0) return Fail(Code::kFailed, "the terminal was closed");
    unread_.append(buffer.data(), static_cast<std::size_t>(count));
  }
  std::vector<Key> keys;
  std::string_view rest = unread_;
  while (const std::size_t length = rest.empty() ? 0 : KeyLength(rest)) {
    keys.push_back(KeyOf(rest.substr(0, length)));
    rest.remove_prefix(length);
  }
  unread_ = std::string(rest);
  return keys;
}

void Screen::DiscardInput() {
  tcflush(STDIN_FILENO, TCIFLUSH);
  unread_.clear();
}

}  // namespace mailcell::app::review
