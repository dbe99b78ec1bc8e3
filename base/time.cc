#include "base/time.h"

#include <algorithm>
#include <array>
#include <ctime>

#include <fmt/core.h>

namespace mailcell {
namespace {

std::tm InUtc(Timestamp time) {
  // Not to_time_t, which counts in nanoseconds and so ends in 2262.
  const std::time_t seconds =
      std::chrono::floor<std::chrono::seconds>(time.time_since_epoch()).count();
  std::tm parts{};
  gmtime_r(&seconds, &parts);
  return parts;
}

}  // namespace

Timestamp Now() { return std::chrono::time_point_cast<Duration>(std::chrono::system_clock::now()); }

Deadline DeadlineAfter(Duration duration) { return std::chrono::steady_clock::now() + duration; }

std::string FormatTimestamp(Timestamp time) {
  const std::tm t = InUtc(time);
  return fmt::format("{}-{:02}-{:02}T{:02}:{:02}:{:02}Z", t.tm_year + 1900, t.tm_mon + 1, t.tm_mday,
                     t.tm_hour, t.tm_min, t.tm_sec);
}

std::string FormatMailDate(Timestamp time) {
  // Spelled out because strftime would follow the locale.
  constexpr std::array kDays{"Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"};
  constexpr std::array kMonths{"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                               "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
  const std::tm t = InUtc(time);
  return fmt::format("{}, {:02} {} {} {:02}:{:02}:{:02} +0000",
                     kDays.at(static_cast<std::size_t>(t.tm_wday)), t.tm_mday,
                     kMonths.at(static_cast<std::size_t>(t.tm_mon)), t.tm_year + 1900, t.tm_hour,
                     t.tm_min, t.tm_sec);
}

std::optional<Timestamp> ParseMailDate(std::string_view text) {
  const std::string date(text.substr(text.find(',') + 1));
  for (const char* format : {" %d %b %Y %T %z", " %d %b %Y %R %z", " %d %b %Y %R"}) {
    std::tm parts{};
    if (strptime(date.c_str(), format, &parts) == nullptr) continue;
    const auto offset = parts.tm_gmtoff;
    // Years of two or three digits (RFC 5322, 4.3).
    if (const int year = parts.tm_year + 1900; year < 1000)
      parts.tm_year = year < 50 ? year + 100 : year;
    const Timestamp time(std::chrono::seconds(timegm(&parts) - offset));
    if (const int year = InUtc(time).tm_year + 1900; year >= 1900 && year <= 9999) return time;
    break;
  }
  return std::nullopt;
}

std::string FormatDuration(Duration duration) {
  using namespace std::chrono_literals;
  if (duration % 1s != 0s) return fmt::format("{}ms", duration.count());
  if (duration % 1min != 0s || duration == 0s) return fmt::format("{}s", duration / 1s);
  if (duration % 1h != 0s) return fmt::format("{}m", duration / 1min);
  if (duration % 24h != 0s) return fmt::format("{}h", duration / 1h);
  return fmt::format("{}d", duration / 24h);
}

std::string FormatAge(Duration age) {
  using namespace std::chrono_literals;
  const Duration unit = age >= 48h ? 24h : age >= 2h ? 1h : age >= 2min ? 1min : Duration(1s);
  return FormatDuration(std::max(Duration(), age - age % unit));
}

Duration BackOff(Duration first, std::int64_t attempt) {
  const Duration longest = std::max<Duration>(first, std::chrono::hours(1));
  return std::min(longest, first * (1 << std::clamp<std::int64_t>(attempt - 1, 0, 22)));
}

double Stopwatch::ElapsedMs() const {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start_)
      .count();
}

}  // namespace mailcell
