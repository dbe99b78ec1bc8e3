#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mailcell {

// Each on one line. A single line end is taken for wrapping, and an empty line ends a sentence.
std::vector<std::string> SentencesOf(std::string_view text);

}  // namespace mailcell
