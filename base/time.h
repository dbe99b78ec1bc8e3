#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace mailcell {

using Duration = std::chrono::milliseconds;
using Timestamp = std::chrono::time_point<std::chrono::system_clock, Duration>;
using Deadline = std::chrono::steady_clock::time_point;

Timestamp Now();
Deadline DeadlineAfter(Duration duration);

// "2026-03-01T09:30:00Z".
std::string FormatTimestamp(Timestamp time);
// "Sun, 01 Mar 2026 09:30:00 +0000" (RFC 5322, 3.3).
std::string FormatMailDate(Timestamp time);
// The reverse. A zone that is no number counts as UTC.
std::optional<Timestamp> ParseMailDate(std::string_view text);
// Exactly, as the configuration would have it: "250ms", "150s", "3m", "5h", "2d".
std::string FormatDuration(Duration duration);
// The same, rounded down to a figure that is quick to read.
std::string FormatAge(Duration age);

// The wait after the failed attempt number `attempt`, from 1: `first`, doubled each time up to an
// hour.
Duration BackOff(Duration first, std::int64_t attempt);

class Stopwatch {
 public:
  double ElapsedMs() const;

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace mailcell
