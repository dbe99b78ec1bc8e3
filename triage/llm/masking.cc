#include "triage/llm/masking.h"

#include <algorithm>
#include <optional>

#include <fmt/core.h>

#include "base/host/bank_numbers.h"
#include "base/text.h"

namespace mailcell::triage::llm {
namespace {

struct Match {
  std::size_t length = 0;
  std::string label;
};

std::string Label(std::string_view kind, std::string_view symbols) {
  return fmt::format("[{} ending {}]", kind, symbols.substr(symbols.size() - 4));
}

std::optional<Match> MatchCard(std::string_view text) {
  const std::optional<host::GroupedNumber> card = host::CardAt(text);
  return card ? std::optional(Match{card->length, Label("card", card->symbols)}) : std::nullopt;
}

std::optional<Match> MatchIban(std::string_view text) {
  const std::optional<host::GroupedNumber> iban = host::IbanAt(text);
  return iban ? std::optional(Match{iban->length, Label("IBAN", iban->symbols)}) : std::nullopt;
}

// '9' in `shape` stands for a digit.
bool BeginsLike(std::string_view text, std::string_view shape) {
  return std::ranges::equal(text.substr(0, shape.size()), shape, [](char c, char wanted) {
    return wanted == '9' ? IsDigit(c) : c == wanted;
  });
}

bool IsWordLike(std::string_view text, std::string_view shape) {
  return BeginsLike(text, shape) && (text.size() == shape.size() || !IsAlnum(text[shape.size()]));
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

}  // namespace mailcell::triage::llm
