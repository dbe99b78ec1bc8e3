#include "base/mail/address.h"

#include <idn2.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "base/escape.h"
#include "base/mail/encoded_words.h"
#include "base/text.h"
#include "base/utf8.h"

namespace mailcell::mail {
namespace {

// RFC 5321, 4.5.3.1.
constexpr std::size_t kMaxAddressBytes = 254;
constexpr std::size_t kMaxLabelBytes = 63;

bool IsAtomOrDot(std::string_view text) {
  constexpr std::string_view kSymbols = ".!#$%&'*+-/=?^_`{|}~";
  while (!text.empty()) {
    const char first = text.front();
    const char32_t c = TakeCodePoint(text);
    const bool allowed = c < 0x80 ? IsAlnum(first) || kSymbols.find(first) != std::string::npos
                                  : c != kReplacementCharacter && !IsControlOrInvisible(c);
    if (!allowed) return false;
  }
  return true;
}

std::optional<std::string> ParseLocalPart(std::string_view text) {
  const bool quoted = text.size() >= 2 && text.front() == '"' && text.back() == '"';
  const std::string_view bare = quoted ? text.substr(1, text.size() - 2) : text;
  if (bare.empty() || bare.front() == '|' || bare.front() == '/') return std::nullopt;
  // Some mail programs decode an encoded word even here, and then see another address (G6).
  if (Contains(bare, "=?")) return std::nullopt;
  if (IsAtomOrDot(bare)) return std::string(bare);
  if (quoted && IsAtomOrDot(ReplaceAll(bare, " ", ""))) return std::string(text);
  return std::nullopt;
}

// Reads one address list. Real From fields break the grammar often, most of all with an unquoted
// comma in the name, so text without an address is taken as the start of the next name.
class ListParser {
 public:
  explicit ListParser(std::string_view value) : rest_(value), has_group_(Contains(value, ";")) {}

  std::vector<NamedAddress> Parse() && {
    while (!rest_.empty()) Step();
    EndBareEntry();
    return std::move(found_);
  }

 private:
  void Step() {
    if (const std::size_t length = EncodedWordLength(rest_); length > 0) {
      name_ += rest_.substr(0, length);
      rest_.remove_prefix(length);
      return;
    }
    const char c = rest_.front();
    rest_.remove_prefix(1);
    if (c == '"') {
      const std::string quoted = TakeUntil('"');
      name_ += quoted;
      bare_ += '"' + quoted + '"';
    } else if (c == '(') {
      comment_ = TakeUntil(')');
    } else if (c == '<') {
      EndBracketedEntry();
    } else if (c == ',' || c == ';') {
      if (!EndBareEntry() && !Trim(name_).empty()) name_ += c;
    } else if (c == ':' && !has_at_ && has_group_) {
      Clear();  // It was the name of a group.
    } else {
      name_ += c;
      bare_ += c;
      has_at_ |= c == '@';
    }
  }

  // The text up to an unescaped `close`. Comments nest.
  std::string TakeUntil(char close) {
    std::string text;
    for (int depth = 1; !rest_.empty();) {
      char c = rest_.front();
      rest_.remove_prefix(1);
      if (c == '\\' && !rest_.empty()) {
        c = rest_.front();
        rest_.remove_prefix(1);
      } else if (c == close && --depth == 0) {
        break;
      } else if (c == '(' && close == ')') {
        ++depth;
      }
      text += c;
    }
    return text;
  }

  void EndBracketedEntry() {
    std::string address;
    while (!rest_.empty() && rest_.front() != '>') {
      const char c = rest_.front();
      rest_.remove_prefix(1);
      if (c == '(') {
        TakeUntil(')');
      } else if (c == '"') {
        address += '"' + TakeUntil('"') + '"';
      } else if (c == ':' && address.starts_with('@')) {
        address.clear();  // It was a source route.
      } else {
        address += c;
      }
    }
    if (!rest_.empty()) rest_.remove_prefix(1);
    found_.push_back({CollapseSpace(name_), std::string(Trim(address))});
    Clear();
  }

  bool EndBareEntry() {
    if (!has_at_) {
      bare_.clear();
      return false;
    }
    found_.push_back({CollapseSpace(comment_), std::string(Trim(bare_))});
    Clear();
    return true;
  }

  void Clear() {
    name_.clear();
    bare_.clear();
    comment_.clear();
    has_at_ = false;
  }

  std::string_view rest_;
  bool has_group_;
  std::string name_;  // The entry so far, as a display name.
  std::string bare_;  // The entry so far, as an address without brackets.
  std::string comment_;
  bool has_at_ = false;
  std::vector<NamedAddress> found_;
};

}  // namespace

std::optional<std::string> ParseDomain(std::string_view text) {
  if (text.ends_with('.')) text.remove_suffix(1);
  if (text.empty() || text.size() > kMaxAddressBytes || !IsAtomOrDot(text)) return std::nullopt;
  std::string domain = ToLower(text);
  if (!IsAscii(domain)) {
    char* converted = nullptr;
    if (idn2_to_ascii_8z(domain.c_str(), &converted, IDN2_NFC_INPUT | IDN2_NONTRANSITIONAL) !=
        IDN2_OK) {
      return std::nullopt;
    }
    domain = std::unique_ptr<char, void (*)(void*)>(converted, idn2_free).get();
  }
  if (domain.empty() || domain.starts_with('.') || domain.ends_with('.') ||
      Contains(domain, "..")) {
    return std::nullopt;
  }
  for (const std::string_view label : Split(domain, '.')) {
    const auto allowed = [](char c) { return IsAlnum(c) || c == '-' || c == '_'; };
    if (label.size() > kMaxLabelBytes || !std::ranges::all_of(label, allowed)) return std::nullopt;
  }
  return domain;
}

std::optional<Address> Address::Parse(std::string_view text) {
  text = Trim(text);
  if (text.starts_with('<') && text.ends_with('>')) text = text.substr(1, text.size() - 2);
  const std::size_t at = text.rfind('@');
  if (at == std::string_view::npos) return std::nullopt;
  std::optional<std::string> local = ParseLocalPart(text.substr(0, at));
  std::optional<std::string> domain = ParseDomain(text.substr(at + 1));
  if (!local || !domain || local->size() + 1 + domain->size() > kMaxAddressBytes) {
    return std::nullopt;
  }
  Address address;
  address.local_ = *std::move(local);
  address.domain_ = *std::move(domain);
  return address;
}

std::string Address::wire() const {
  const bool stray_dot = local_.starts_with('.') || local_.ends_with('.') || Contains(local_, "..");
  return stray_dot && !local_.starts_with('"') ? '"' + local_ + "\"@" + domain_ : text();
}

std::string Address::key() const { return ToLower(text()); }

std::vector<NamedAddress> ParseAddressList(std::string_view value) {
  return ListParser(value).Parse();
}

}  // namespace mailcell::mail
