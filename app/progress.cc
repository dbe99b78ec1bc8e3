#include "app/progress.h"

#include <unistd.h>

#include "base/fd.h"

namespace mailcell::app {
namespace {

constexpr double kRedrawMs = 100;
constexpr double kLineMs = 5000;
constexpr std::string_view kEraseLine = "\r\x1b[K";

}  // namespace

Progress::Progress(std::string verb, std::optional<std::size_t> total)
    : verb_(std::move(verb)),
      total_(total),
      terminal_(isatty(STDERR_FILENO) != 0),
      next_ms_(terminal_ ? kRedrawMs : kLineMs) {}

void Progress::Advance() {
  ++done_;
  const double elapsed_ms = watch_.ElapsedMs();
  if (elapsed_ms < next_ms_ || done_ == total_) return;
  next_ms_ = elapsed_ms + (terminal_ ? kRedrawMs : kLineMs);
  std::string line = fmt::format("{} {}", verb_, done_);
  if (total_ > done_) {
    const double left_ms =
        elapsed_ms * static_cast<double>(*total_ - done_) / static_cast<double>(done_);
    line += fmt::format(" of {}, about {} to go", *total_,
                        FormatAge(Duration(static_cast<Duration::rep>(left_ms))));
  }
  showing_ = terminal_;
  static_cast<void>(
      WriteAll(STDERR_FILENO, terminal_ ? std::string(kEraseLine) + line : line + '\n'));
}

void Progress::Clear() {
  if (std::exchange(showing_, false)) static_cast<void>(WriteAll(STDERR_FILENO, kEraseLine));
}

}  // namespace mailcell::app
