#include "sandbox/model/masking.h"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include <fmt/core.h>

#include "base/text.h"

namespace mailcell {
namespace {

struct Match {
  std::size_t length = 0;
  std::string label;
};

// The start of a text, read as a number that may be written in groups.
struct Reading {
  std::string symbols;  // Without the separators.
  std::size_t length = 0;
};

// With the no-break spaces of HTML mail, and the line break of wrapped text.
std::size_t SeparatorLength(std::string_view text) {
  for (const std::string_view separator :
       {"  ", " - ", " \n", " ", "-", ".", "\n", "\u00A0", "\u202F"}) {
    if (text.starts_with(separator)) return separator.size();
  }
  return 0;
}

// One for each group at which the number could end, longest first: an expiry date may follow it.
std::vector<Reading> ReadGroups(std::string_view text, bool (*is_symbol)(char),
                                std::size_t min_symbols, std::size_t max_symbols) {
  std::vector<Reading> readings;
  std::string symbols;
  for (std::size_t at = 0; at < text.size() && is_symbol(text[at]);
       at += SeparatorLength(text.substr(at))) {
    while (at < text.size() && is_symbol(text[at]) && symbols.size() <= max_symbols) {
      symbols += text[at++];
    }
    if (symbols.size() > max_symbols || (at < text.size() && IsAlnum(text[at]))) break;
    if (symbols.size() >= min_symbols) readings.insert(readings.begin(), {symbols, at});
  }
  return readings;
}

std::string Label(std::string_view kind, std::string_view symbols) {
  return fmt::format("[{} ending {}]", kind, symbols.substr(symbols.size() - 4));
}

bool PassesLuhn(std::string_view digits) {
  int sum = 0;
  for (std::size_t i = 0; i < digits.size(); ++i) {
    const int value = (digits[digits.size() - 1 - i] - '0') * (i % 2 == 0 ? 1 : 2);
    sum += value / 10 + value % 10;
  }
  return sum % 10 == 0;
}

// ISO 13616.
bool PassesMod97(const std::string& iban) {
  int rest = 0;
  for (const char c : iban.substr(4) + iban.substr(0, 4)) {
    rest = (IsDigit(c) ? rest * 10 + (c - '0') : rest * 100 + (ToLower(c) - 'a' + 10)) % 97;
  }
  return rest == 1;
}

std::optional<Match> MatchCard(std::string_view text) {
  if (text.front() < '2' || text.front() > '6') return std::nullopt;  // The banks' prefixes.
  for (const Reading& reading : ReadGroups(text, IsDigit, 13, 19)) {
    if (PassesLuhn(reading.symbols)) return Match{reading.length, Label("card", reading.symbols)};
  }
  return std::nullopt;
}

// '9' in `shape` stands for a digit and 'A' for a letter.
bool BeginsLike(std::string_view text, std::string_view shape) {
  return std::ranges::equal(text.substr(0, shape.size()), shape, [](char c, char wanted) {
    return wanted == '9' ? IsDigit(c) : wanted == 'A' ? IsAlpha(c) : c == wanted;
  });
}

bool IsWordLike(std::string_view text, std::string_view shape) {
  return BeginsLike(text, shape) && (text.size() == shape.size() || !IsAlnum(text[shape.size()]));
}

std::optional<Match> MatchIban(std::string_view text) {
  if (!BeginsLike(text, "AA99")) return std::nullopt;
  for (const Reading& reading : ReadGroups(text, IsAlnum, 15, 34)) {
    if (PassesMod97(reading.symbols)) return Match{reading.length, Label("IBAN", reading.symbols)};
  }
  return std::nullopt;
}

std::optional<Match> MatchSocialSecurity(std::string_view text) {
  constexpr std::string_view kShape = "999-99-9999";
  if (!IsWordLike(text, kShape)) return std::nullopt;
  return Match{kShape.size(), "[social security number]"};
}

// Three digits could be anything, so only their name gives them away.
std::optional<Match> MatchSecurityCode(std::string_view text) {
  for (const std::string_view name : {"cvv2", "cvc2", "cvv", "cvc", "security code"}) {
    if (!StartsWithIgnoreCase(text, name)) continue;
    const std::size_t at = text.substr(0, name.size() + 8).find_first_not_of(" :=#is", name.size());
    if (at == std::string_view::npos) continue;
    for (const std::string_view shape : {"999", "9999"}) {
      if (IsWordLike(text.substr(at), shape)) return Match{at + shape.size(), "[security code]"};
    }
  }
  return std::nullopt;
}

std::optional<Match> MatchAny(std::string_view text) {
  for (const auto matcher : {MatchCard, MatchIban, MatchSocialSecurity, MatchSecurityCode}) {
    if (std::optional<Match> match = matcher(text)) return match;
  }
  return std::nullopt;
}

}  // namespace

std::string MaskNumbers(std::string_view text) {
  std::string masked;
  for (std::size_t at = 0; at < text.size();) {
    const bool begins_word = IsAlnum(text[at]) && (at == 0 || !IsAlnum(text[at - 1]));
    if (const std::optional<Match> match = begins_word ? MatchAny(text.substr(at)) : std::nullopt) {
      masked += match->label;
      at += match->length;
    } else {
      masked += text[at++];
    }
  }
  return masked;
}

}  // namespace mailcell
