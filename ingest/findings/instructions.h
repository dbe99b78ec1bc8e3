#pragma once

#include <string>
#include <string_view>

namespace mailcell::ingest::findings {

// The first words in `text` that try to give orders to a language model, or nothing. It knows the
// usual phrases, so it is a warning and no defence.
std::string InstructionsIn(std::string_view text);

}  // namespace mailcell::ingest::findings
