// Characters that are not seen, or are seen as others.
#pragma once

#include <string>

namespace mailcell::ingest::findings {

bool IsInvisible(char32_t c);

// The Latin letter that a small Cyrillic or Greek one passes for, or zero.
char LatinLookAlike(char32_t c);

// Removes from `text` the tag characters and runs of variation selectors that spell something, and
// returns what they spell. Emoji and flags stay whole.
std::string TakeSmuggledText(std::string& text);

}  // namespace mailcell::ingest::findings
