#pragma once

#include <chrono>
#include <cstdint>
#include <string>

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
// In the largest unit that fits, rounded down: "250ms", "45s", "3m", "5h", "2d".
std::string FormatDuration(Duration duration);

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
