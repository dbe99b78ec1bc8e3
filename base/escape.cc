#include "base/escape.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include <fmt/core.h>

#include "base/text.h"
#include "base/utf8.h"

namespace mailcell {
namespace {

struct Range {
  char32_t first;
  char32_t last;
};

constexpr std::array kInvisible{
    Range{0x061C, 0x061C},    // Arabic letter mark
    Range{0x200B, 0x200B},    // zero width space
    Range{0x200E, 0x200F},    // direction marks
    Range{0x2028, 0x202E},    // line and paragraph separators, embeddings, overrides
    Range{0x2060, 0x206F},    // word joiner, invisible operators, isolates
    Range{0xFEFF, 0xFEFF},    // byte order mark
    Range{0xFFF9, 0xFFFB},    // annotation anchors
    Range{0xE0000, 0xE007F},  // tags, which can spell a whole hidden sentence
};

constexpr bool IsControl(char32_t c) { return c < 0x20 || (c >= 0x7F && c <= 0x9F); }
constexpr bool IsLayout(char32_t c) { return c == '\n' || c == '\t'; }

}  // namespace

bool IsControlOrInvisible(char32_t code_point) {
  if (code_point < kInvisible.front().first) return IsControl(code_point);
  return std::ranges::any_of(kInvisible, [&](const Range& range) {
    return code_point >= range.first && code_point <= range.last;
  });
}

std::string ForTerminal(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const char32_t c = TakeCodePoint(text);
    if (IsControlOrInvisible(c) && !IsLayout(c)) {
      shown += fmt::format("<U+{:04X}>", static_cast<std::uint32_t>(c));
    } else {
      AppendUtf8(shown, c);
    }
  }
  return shown;
}

std::string ForTerminalLine(std::string_view text) { return ForTerminal(CollapseSpace(text)); }

std::string WithoutControls(std::string_view text) {
  const std::string lines = WithUnixLineEnds(text);
  std::string kept;
  for (std::string_view rest = lines; !rest.empty();) {
    const char32_t c = TakeCodePoint(rest);
    if (!IsControl(c) || IsLayout(c)) AppendUtf8(kept, c);
  }
  return kept;
}

}  // namespace mailcell
