// Cuts a file of the knowledge folder into passages of plain text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "triage/knowledge/index.h"

namespace mailcell::triage::knowledge {

enum class Markup { kNone, kMarkdown };

// `name` is the file's path within the folder. `text` is UTF-8 with LF.
std::vector<IndexEntry> PassagesOf(const std::string& name, std::string_view text, Markup markup);

}  // namespace mailcell::triage::knowledge
