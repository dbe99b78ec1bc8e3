#pragma once

#include <string>
#include <string_view>

namespace mailcell {

inline constexpr char32_t kReplacementCharacter = 0xFFFD;

// For TakeCodePoint.
char32_t TakeRestOfCodePoint(unsigned char lead, std::string_view& text);
// Removes the first code point from `text`, which must not be empty, and returns it. A byte that
// begins no valid sequence is removed alone and gives kReplacementCharacter.
inline char32_t TakeCodePoint(std::string_view& text) {
  // Inline, because an emulator must look up where each call returns to.
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  return lead < 0x80 ? lead : TakeRestOfCodePoint(lead, text);
}
// Appends kReplacementCharacter in place of a surrogate or a value past Unicode.
void AppendUtf8(std::string& text, char32_t code_point);

bool IsValidUtf8(std::string_view text);
// Replaces each invalid byte.
std::string RepairUtf8(std::string_view text);
// At most `max_bytes` of `text`, never ending inside a character.
std::string_view TruncateUtf8(std::string_view text, std::size_t max_bytes);
// Valid UTF-8 as it is. Anything else is read as Windows-1252, the usual unlabelled 8-bit text.
std::string Utf8OrWindows1252(std::string_view bytes);

}  // namespace mailcell
