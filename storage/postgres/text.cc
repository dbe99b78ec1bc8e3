#include "storage/postgres/text.h"

#include <utf8proc.h>

#include <array>
#include <utility>

#include "base/text.h"
#include "base/utf8.h"

namespace mailcell::storage::postgres {
namespace {

constexpr char32_t kHighNibble = 0xFDD0;
constexpr char32_t kLowNibble = 0xFDE0;
constexpr std::string_view kEscapeStart = "\xEF\xB7";
// PostgreSQL indexes no word of 2 KB.
constexpr std::size_t kMaxWordBytes = 200;

// Calls `escape` with the bytes that need it, and copies the others.
template <typename Escape>
std::string Rewrite(std::string_view text, const Escape& escape) {
  std::string plain;
  while (!text.empty()) {
    const std::string_view before = text;
    const char32_t c = TakeCodePoint(text);
    const std::string_view bytes = before.substr(0, before.size() - text.size());
    const bool invalid = c == kReplacementCharacter && bytes.size() == 1;
    if (c == 0 || invalid || (c >= kHighNibble && c < kLowNibble + 16)) {
      escape(bytes, plain);
    } else {
      plain += bytes;
    }
  }
  return plain;
}

bool IsPartOfWord(utf8proc_int32_t c) {
  const utf8proc_category_t category = utf8proc_category(c);
  return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
         (category >= UTF8PROC_CATEGORY_ND && category <= UTF8PROC_CATEGORY_NO);
}

}  // namespace

bool NeedsEscapes(std::string_view text) {
  return text.find('\0') != std::string_view::npos ||
         (!IsAscii(text) && (Contains(text, kEscapeStart) || !IsValidUtf8(text)));
}

std::string EscapeText(std::string_view text) {
  return Rewrite(text, [](std::string_view bytes, std::string& escaped) {
    for (const char byte : bytes) {
      AppendUtf8(escaped, kHighNibble + static_cast<unsigned char>(byte) / 16U);
      AppendUtf8(escaped, kLowNibble + static_cast<unsigned char>(byte) % 16U);
    }
  });
}

std::string UnescapeText(std::string_view text) {
  if (!Contains(text, kEscapeStart)) return std::string(text);
  char32_t high = 0;
  return Rewrite(text, [&](std::string_view bytes, std::string& plain) {
    const char32_t c = TakeCodePoint(bytes);
    if (c < kLowNibble) {
      high = c - kHighNibble;
    } else {
      plain += static_cast<char>(16 * high + c - kLowNibble);
    }
  });
}

std::string WithoutEscapes(std::string_view text) {
  if (!NeedsEscapes(text)) return std::string(text);
  return Rewrite(
      text, [](std::string_view, std::string& plain) { AppendUtf8(plain, kReplacementCharacter); });
}

std::string FoldWords(std::string_view text) {
  std::string words;
  std::size_t word_start = 0;
  const auto add = [&](char32_t c, bool is_part) {
    if (is_part) {
      if (words.size() - word_start < kMaxWordBytes) AppendUtf8(words, c);
    } else if (words.size() > word_start) {
      word_start = (words += ' ').size();
    }
  };
  while (!text.empty()) {
    const char32_t c = TakeCodePoint(text);
    if (c < 0x80) {
      const char lower = ToLower(static_cast<char>(c));
      add(static_cast<char32_t>(lower), IsAlnum(lower));
      continue;
    }
    std::array<utf8proc_int32_t, 8> parts{};
    const auto count = utf8proc_decompose_char(
        static_cast<utf8proc_int32_t>(c), parts.data(), parts.size(),
        static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_STRIPMARK), nullptr);
    for (std::size_t i = 0; i < parts.size() && std::cmp_less(i, count); ++i) {
      // By way of upper case, so that a final sigma is a sigma.
      add(static_cast<char32_t>(utf8proc_tolower(utf8proc_toupper(parts.at(i)))),
          IsPartOfWord(parts.at(i)));
    }
  }
  if (words.ends_with(' ')) words.pop_back();
  return words;
}

std::string FoldSearch(const std::vector<std::string_view>& words) {
  std::vector<std::string> lines;
  for (const std::string_view word : words) {
    if (std::string folded = FoldWords(word); !folded.empty()) lines.push_back(std::move(folded));
  }
  return Join(lines, "\n");
}

std::string WithPostgresParameters(std::string_view sql) {
  std::string changed(sql);
  for (std::size_t at = 0; at + 1 < changed.size(); ++at) {
    if (changed[at] == '?' && IsDigit(changed[at + 1])) changed[at] = '$';
  }
  return changed;
}

std::string WithPostgresTypes(std::string_view script) {
  std::string changed(script);
  for (const auto& [from, to] : {std::pair(" TEXT", R"( text COLLATE "C")"),
                                 {" INTEGER", " bigint"},
                                 {" BLOB", " bytea"},
                                 {") STRICT;", ");"}}) {
    changed = ReplaceAll(changed, from, to);
  }
  return changed;
}

}  // namespace mailcell::storage::postgres
