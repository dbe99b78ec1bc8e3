#pragma once

#include <optional>
#include <string>

#include "base/time.h"

namespace mailcell::app {

// Counts on stderr: in place on a terminal, and otherwise with a line every few seconds. Work
// that is over in a moment prints nothing.
class Progress {
 public:
  Progress(std::string verb, std::optional<std::size_t> total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { Clear(); }

  void Advance();
  // Call it before printing anything else.
  void Clear();

 private:
  const std::string verb_;
  const std::optional<std::size_t> total_;
  const bool terminal_;
  const Stopwatch watch_;
  std::size_t done_ = 0;
  double next_ms_;
  bool showing_ = false;
};

}  // namespace mailcell::app
