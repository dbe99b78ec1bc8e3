#pragma once

#include <string_view>

#include <fmt/core.h>

#include "base/text.h"

namespace mailcell {

// `list` has a space before and after each of its words. Static, or the linker would take the
// model's function of this name, whose lists are different.
static inline bool IsListed(std::string_view word, std::string_view list) {
  return !word.empty() && !Contains(word, " ") && Contains(list, fmt::format(" {} ", word));
}

}  // namespace mailcell
