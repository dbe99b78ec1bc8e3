#include "base/utf8.h"

#include <array>

namespace mailcell {
namespace {

constexpr bool IsContinuation(char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; }
constexpr bool IsScalar(char32_t c) { return c <= 0x10FFFF && (c < 0xD800 || c > 0xDFFF); }

// Where Windows-1252 differs from Latin-1: the bytes 0x80 to 0x9F.
constexpr std::u32string_view kWindows1252 =
    U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
static_assert(kWindows1252.size() == 32);

}  // namespace

char32_t TakeRestOfCodePoint(unsigned char lead, std::string_view& text) {
  if (lead < 0xC2 || lead > 0xF4) return kReplacementCharacter;

  const std::size_t more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
  if (text.size() < more) return kReplacementCharacter;
  char32_t value = lead & (0x3FU >> more);
  for (const char c : text.substr(0, more)) {
    if (!IsContinuation(c)) return kReplacementCharacter;
    value = (value << 6) | (static_cast<unsigned char>(c) & 0x3FU);
  }
  constexpr std::array<char32_t, 4> kSmallest{0, 0x80, 0x800, 0x10000};
  if (value < kSmallest[more] || !IsScalar(value)) return kReplacementCharacter;
  text.remove_prefix(more);
  return value;
}

void AppendUtf8(std::string& text, char32_t code_point) {
  if (!IsScalar(code_point)) code_point = kReplacementCharacter;
  if (code_point < 0x80) {
    text += static_cast<char>(code_point);
    return;
  }
  int more = code_point >= 0x10000 ? 3 : code_point >= 0x800 ? 2 : 1;
  text += static_cast<char>((0xFF80U >> more) | (code_point >> (6 * more)));
  while (more-- > 0) text += static_cast<char>(0x80 | ((code_point >> (6 * more)) & 0x3F));
}

bool IsValidUtf8(std::string_view text) {
  while (!text.empty()) {
    const std::size_t before = text.size();
    if (TakeCodePoint(text) == kReplacementCharacter && before - text.size() == 1) return false;
  }
  return true;
}

std::string RepairUtf8(std::string_view text) {
  if (IsValidUtf8(text)) return std::string(text);
  std::string repaired;
  while (!text.empty()) AppendUtf8(repaired, TakeCodePoint(text));
  return repaired;
}

std::string_view TruncateUtf8(std::string_view text, std::size_t max_bytes) {
  if (text.size() <= max_bytes) return text;
  while (max_bytes > 0 && IsContinuation(text[max_bytes])) --max_bytes;
  return text.substr(0, max_bytes);
}

std::string Utf8OrWindows1252(std::string_view bytes) {
  if (IsValidUtf8(bytes)) return std::string(bytes);
  std::string text;
  for (const char c : bytes) {
    const auto byte = static_cast<unsigned char>(c);
    AppendUtf8(text, byte >= 0x80 && byte < 0xA0 ? kWindows1252[byte - 0x80U] : byte);
  }
  return text;
}

}  // namespace mailcell
