// The headers on which no filter gives up.
#include <algorithm>
#include <array>
#include <set>

#include "base/text.h"
#include "storage/intake/steps.h"

namespace mailcell::storage::intake {
namespace {

// The longest line of RFC 5322. Even with a fold at every byte it fits OpenDMARC's 2048 bytes,
// since a fold reaches a milter as one LF.
constexpr std::size_t kMaxFromBytes = 998;

bool IsWordByte(char c) {
  return IsAlnum(c) || static_cast<unsigned char>(c) >= 0x80 ||
         Contains(".!#$%&'*+-/=?^_`{|}~", {&c, 1});
}

bool IsControlByte(char c) { return (c >= 0 && c < ' ' && c != '\t') || c == '\x7F'; }

// A part of RFC 5322's grammar for a mailbox. It leaves out the obsolete forms, and comments that
// hold a quote, a comma or an escape, which OpenDMARC takes apart wrongly.
// Each Take removes what it names from the front, and is false if that is not there.
class FromReader {
 public:
  explicit FromReader(std::string_view value) : rest_(value) {}

  bool IsBareAddress() { return TakeAddress() && TakeEnd(); }

  bool IsNameAndAddress() {
    while (TakeBlank() || TakeComment() || TakeQuoted() || !TakeWord().empty()) {
    }
    return Take('<') && TakeAddress() && Take('>') && TakeEnd();
  }

 private:
  bool Take(char c) {
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  bool TakeBlank() { return Take(' ') || Take('\t'); }

  std::string_view TakeWord() {
    const std::string_view word(rest_.begin(), std::ranges::find_if_not(rest_, IsWordByte));
    rest_.remove_prefix(word.size());
    return word;
  }

  bool TakeDotAtom() {
    const std::string_view word = TakeWord();
    return !word.empty() && word.front() != '.' && word.back() != '.' && !Contains(word, "..");
  }

  bool TakeQuoted() {
    if (!rest_.starts_with('"')) return false;
    std::size_t end = 1;
    while (end < rest_.size() && rest_[end] != '"') end += rest_[end] == '\\' ? 2U : 1U;
    if (end >= rest_.size()) return false;
    rest_.remove_prefix(end + 1);
    return true;
  }

  bool TakeComment() {
    if (!rest_.starts_with('(')) return false;
    int depth = 0;
    for (std::size_t i = 0; i < rest_.size() && !Contains("\",\\", rest_.substr(i, 1)); ++i) {
      depth += static_cast<int>(rest_[i] == '(') - static_cast<int>(rest_[i] == ')');
      if (depth > 0) continue;
      rest_.remove_prefix(i + 1);
      return true;
    }
    return false;
  }

  bool TakeAddress() { return (TakeQuoted() || TakeDotAtom()) && Take('@') && TakeDotAtom(); }

  bool TakeEnd() {
    while (TakeBlank() || TakeComment()) {
    }
    return rest_.empty();
  }

  std::string_view rest_;
};

bool HasPlainFrom(const mail::HeaderBlock& header) {
  const auto is_from = [](const mail::HeaderField& f) { return EqualsIgnoreCase(f.name, "From"); };
  if (std::ranges::count_if(header.fields(), is_from) != 1) return false;
  const mail::HeaderField& from = *std::ranges::find_if(header.fields(), is_from);
  return from.written_bytes <= kMaxFromBytes && std::ranges::none_of(from.value, IsControlByte) &&
         (FromReader(from.value).IsBareAddress() || FromReader(from.value).IsNameAndAddress());
}

bool IsTimeTag(std::string_view value) {
  constexpr std::size_t kMostDigits = 18;
  return !value.empty() && value.size() <= kMostDigits && std::ranges::all_of(value, IsDigit);
}

// RFC 6376, 3.2 and 3.5. At any other, OpenDKIM lets the mail pass without a word, and OpenDMARC
// then believes the sender's own dkim=pass.
bool IsPlainSignature(std::string_view value) {
  if (!IsAscii(value) || std::ranges::any_of(value, IsControlByte)) return false;
  std::set<std::string_view> names;
  while (!value.empty()) {
    const std::string_view tag = value.substr(0, value.find(';'));
    value.remove_prefix(std::min(tag.size() + 1, value.size()));
    const std::size_t equals = tag.find('=');
    const std::string_view name = Trim(tag.substr(0, equals));
    const auto in_name = [](char c) { return IsAlnum(c) || c == '_'; };
    if (equals == std::string_view::npos || name.empty() || !IsAlpha(name.front()) ||
        !std::ranges::all_of(name, in_name)) {
      return false;
    }
    if ((name == "t" || name == "x") && !IsTimeTag(Trim(tag.substr(equals + 1)))) return false;
    names.insert(name);
  }
  constexpr std::array kRequired{"v", "a", "b", "d", "h", "s"};
  return std::ranges::all_of(kRequired, [&](const char* name) { return names.contains(name); });
}

}  // namespace

bool IsPlainToFilters(const mail::HeaderBlock& header) {
  return HasPlainFrom(header) &&
         std::ranges::all_of(header.All("DKIM-Signature"), IsPlainSignature);
}

}  // namespace mailcell::storage::intake
