// What is wrong with the characters or the words of a text. Only this folder includes this.
#pragma once

#include <string>
#include <string_view>

namespace mailcell::ingest::findings {

// The first words in `text` that try to give orders to a language model, or nothing. It knows the
// usual phrases, so it is a warning and no defence.
std::string InstructionsIn(std::string_view text);

// Characters that are not seen, or are seen as others.
bool IsInvisible(char32_t c);

// The Latin letter that a small Cyrillic or Greek one passes for, or zero.
char LatinLookAlike(char32_t c);

// Removes from `text` the tag characters and runs of variation selectors that spell something, and
// returns what they spell. Emoji and flags stay whole.
std::string TakeSmuggledText(std::string& text);

}  // namespace mailcell::ingest::findings
