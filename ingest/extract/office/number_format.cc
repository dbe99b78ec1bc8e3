#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <vector>

#include <fmt/core.h>

#include "base/text.h"
#include "ingest/extract/office/readers.h"

namespace mailcell::ingest::extract::office {
namespace {

constexpr std::size_t kMaxCodeBytes = 255;
constexpr char kLiteral = '"';
constexpr char kElapsed = '[';
constexpr char kHalfDay = 'a';
constexpr char kMinute = 'n';

struct Token {
  char kind;  // One of the above, or the character of the code that it is made of.
  std::string text;
};
using Section = std::vector<Token>;

// Excel stores 17 digits and shows 15, which makes 19.899999999999999 the 19.9 that was typed.
std::string General(double value) { return fmt::format("{:.15G}", value); }

// A currency, a count of time, or else a colour or a condition.
Token Bracketed(std::string_view inside) {
  if (inside.starts_with('$'))
    return {kLiteral, std::string(inside.substr(1, inside.find('-') - 1))};
  const std::string unit = ToLower(inside);
  if (!unit.empty() && unit.find_first_not_of("hms") == std::string::npos) return {kElapsed, unit};
  return {kLiteral, ""};
}

Token TakeToken(std::string_view& code) {
  const auto take = [&](std::size_t count) {
    const std::string_view taken = code.substr(0, count);
    code.remove_prefix(taken.size());
    return std::string(taken);
  };
  if (StartsWithIgnoreCase(code, "general")) return {'@', take(7)};
  if (StartsWithIgnoreCase(code, "am/pm")) return {kHalfDay, take(5)};
  if (StartsWithIgnoreCase(code, "e+") || StartsWithIgnoreCase(code, "e-")) return {'e', take(2)};
  const char c = ToLower(code.front());
  if (Contains("ymdhs", std::string_view(&c, 1))) {
    return {c, take(ToLower(code).find_first_not_of(c))};
  }
  const std::string first = take(1);
  if (c == '\\') return {kLiteral, take(1)};
  if (c == '_' || c == '*') return {kLiteral, take(1).erase()};
  if (c == '"' || c == '[') {
    const std::string inside = take(code.find(c == '[' ? ']' : c));
    take(1);
    return c == '[' ? Bracketed(inside) : Token{kLiteral, inside};
  }
  return {Contains("0#?.,%@;/", first) ? c : kLiteral, first};
}

bool Has(const Section& section, std::string_view kinds) {
  return std::ranges::any_of(section, [&](const Token& token) {
    return kinds.find(token.kind) != std::string_view::npos;
  });
}

// An m means minutes after hours and before seconds.
void FindMinutes(Section& section) {
  Token* last = nullptr;
  for (Token& token : section) {
    if (!Has({token}, "ymdhs[")) continue;
    if (last != nullptr && token.kind == 'm' && ToLower(last->text[0]) == 'h') token.kind = kMinute;
    if (last != nullptr && token.kind == 's' && last->kind == 'm') last->kind = kMinute;
    last = &token;
  }
}

std::string DatePiece(const Token& token, std::chrono::sys_days day) {
  constexpr auto kMonths = std::to_array<std::string_view>(
      {"January", "February", "March", "April", "May", "June", "July", "August", "September",
       "October", "November", "December"});
  constexpr auto kDays = std::to_array<std::string_view>(
      {"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"});
  const std::chrono::year_month_day date(day);
  const std::size_t width = token.text.size();
  const int year = static_cast<int>(date.year());
  if (token.kind == 'y') return fmt::format("{:02}", width > 2 ? year : year % 100);
  const auto month = static_cast<unsigned>(date.month());
  if (width <= 2) {
    return fmt::format("{:0{}}", token.kind == 'm' ? month : static_cast<unsigned>(date.day()),
                       width);
  }
  const std::string_view name =
      token.kind == 'm' ? kMonths.at(month - 1) : kDays.at(std::chrono::weekday(day).c_encoding());
  return std::string(width == 3 ? name.substr(0, 3) : name);
}

std::int64_t TimePiece(const Token& token, std::int64_t seconds, bool twelve_hours) {
  if (token.kind == 's') return seconds % 60;
  if (token.kind == kMinute) return seconds / 60 % 60;
  if (token.kind == 'h') return twelve_hours ? (seconds / 3600 + 11) % 12 + 1 : seconds / 3600 % 24;
  if (token.text.starts_with('h')) return seconds / 3600;
  return token.text.starts_with('m') ? seconds / 60 : seconds;
}

std::string FormatDate(double value, Section section, bool from_1904) {
  namespace chrono = std::chrono;
  constexpr std::int64_t kDay = 86'400;
  const std::int64_t seconds = std::llround(value * kDay);
  // Excel counts a 29 February in 1900, which had none.
  const chrono::sys_days epoch =
      from_1904 ? chrono::year(1904) / 1 / 1 : chrono::year(1899) / 12 / (value < 60 ? 31 : 30);
  const bool twelve_hours = Has(section, "a");
  FindMinutes(section);
  std::string text;
  for (const Token& token : section) {
    if (Has({token}, "ymd")) {
      text += DatePiece(token, epoch + chrono::days(seconds / kDay));
    } else if (Has({token}, "hns[")) {
      text += fmt::format("{:0{}}", TimePiece(token, seconds, twelve_hours), token.text.size());
    } else if (token.kind == kHalfDay) {
      text += seconds % kDay < kDay / 2 ? "AM" : "PM";
    } else {
      text += token.text;
    }
  }
  return text;
}

bool IsPlace(const Token& token) {
  return token.kind == '0' || token.kind == '#' || token.kind == '?';
}

// Fills the places from the right. The leftmost takes all digits that are left.
std::string FillWhole(std::string digits, const Section& pattern, bool grouped) {
  if (digits == "0") digits.clear();
  auto places = std::ranges::count_if(pattern, IsPlace);
  std::string reversed;
  int written = 0;
  for (auto token = pattern.rbegin(); token != pattern.rend(); ++token) {
    if (!IsPlace(*token)) {
      if (token->kind != ',') reversed.append(token->text.rbegin(), token->text.rend());
      continue;
    }
    if (digits.empty() && token->kind == '0') digits = "0";
    --places;
    while (!digits.empty()) {
      if (grouped && written > 0 && written % 3 == 0) reversed += ',';
      reversed += digits.back();
      digits.pop_back();
      ++written;
      if (places > 0) break;
    }
  }
  return {reversed.rbegin(), reversed.rend()};
}

std::string FillDecimals(std::string_view digits, const Section& pattern) {
  std::string text;
  for (const Token& token : pattern) {
    if (!IsPlace(token)) {
      if (token.kind != ',') text += token.text;
    } else if (!digits.empty()) {
      const bool matters = digits.find_first_not_of('0') != std::string_view::npos;
      if (token.kind == '0' || matters) text += digits.front();
      digits.remove_prefix(1);
    }
  }
  return text;
}

std::string FormatDigits(double value, const Section& section) {
  const auto point = std::ranges::find(section, '.', &Token::kind);
  const auto exponent = std::ranges::find(point, section.end(), 'e', &Token::kind);
  const auto decimals = static_cast<int>(std::count_if(point, exponent, IsPlace));
  if (Has(section, "e")) return fmt::format("{:.{}E}", value, decimals);
  if (Has(section, "%")) value *= 100;
  // A comma between places groups the digits, and one after them divides by a thousand.
  const auto after = std::find_if(section.rbegin(), section.rend(), IsPlace).base();
  for (auto it = after; it != section.end() && it->kind == ','; ++it) value /= 1000;
  const bool grouped = Has(Section(section.begin(), after), ",");
  // The nudge rounds a half up, as Excel does.
  const std::string digits = fmt::format("{:.{}f}", value * (1 + 4e-16), decimals);
  const std::size_t dot = std::min(digits.find('.'), digits.size());
  Section whole(section.begin(), point);
  if (!Has(whole, "0#?")) whole.push_back({'#', "#"});
  return FillWhole(digits.substr(0, dot), whole, grouped) +
         FillDecimals(digits.substr(std::min(dot + 1, digits.size())),
                      Section(point, section.end()));
}

}  // namespace

std::string_view BuiltInNumberFormat(int id) {
  // clang-format off
  constexpr auto kFormats = std::to_array<std::pair<int, std::string_view>>({
      {1, "0"}, {2, "0.00"}, {3, "#,##0"}, {4, "#,##0.00"}, {5, "#,##0"}, {6, "#,##0"},
      {7, "#,##0.00"}, {8, "#,##0.00"}, {9, "0%"}, {10, "0.00%"}, {11, "0.00E+00"},
      {14, "yyyy-mm-dd"}, {15, "d-mmm-yy"}, {16, "d-mmm"}, {17, "mmm-yy"}, {18, "h:mm AM/PM"},
      {19, "h:mm:ss AM/PM"}, {20, "h:mm"}, {21, "h:mm:ss"}, {22, "yyyy-mm-dd h:mm"},
      {32, "h:mm"}, {33, "h:mm:ss"}, {37, "#,##0;(#,##0)"}, {38, "#,##0;(#,##0)"},
      {39, "#,##0.00;(#,##0.00)"}, {40, "#,##0.00;(#,##0.00)"}, {41, "#,##0"}, {42, "#,##0"},
      {43, "#,##0.00"}, {44, "#,##0.00"}, {45, "mm:ss"}, {46, "[h]:mm:ss"}, {47, "mm:ss"},
      {48, "0.0E+0"}});
  // clang-format on
  const auto* found = std::ranges::find(kFormats, id, [](const auto& it) { return it.first; });
  if (found != kFormats.end()) return found->second;
  const bool east_asian_date = (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
  return east_asian_date ? "yyyy-mm-dd" : "";
}

std::string FormatNumber(double value, std::string_view code, bool from_1904) {
  constexpr double kLastDay = 2'958'466;
  if (code.empty() || code.size() > kMaxCodeBytes || !(std::abs(value) < 1e15))
    return General(value);
  std::vector<Section> sections(1);
  while (!code.empty()) {
    Token token = TakeToken(code);
    if (token.kind == ';') {
      sections.emplace_back();
    } else {
      sections.back().push_back(std::move(token));
    }
  }
  // The sections are for positive numbers, negative ones and zero.
  std::size_t index = value == 0 && sections.size() > 2 ? 2 : 0;
  if (value < 0 && sections.size() > 1 && !Has(sections[1], "@")) index = 1;
  const Section& section = sections[index];
  if (Has(section, "ymdhs[")) {
    return value >= 0 && value < kLastDay ? FormatDate(value, section, from_1904) : General(value);
  }
  if (Has(section, "/") && Has(section, "?")) return General(value);
  const std::string sign = value < 0 && index == 0 ? "-" : "";
  if (Has(section, "0#?")) return sign + FormatDigits(std::abs(value), section);
  std::string text = sign;
  for (const Token& token : section)
    text += token.kind == '@' ? General(std::abs(value)) : token.text;
  return text;
}

}  // namespace mailcell::ingest::extract::office
