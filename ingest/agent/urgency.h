#pragma once

#include <string_view>

#include "base/protocol/triage.h"

namespace mailcell::ingest::agent {

// High for a deadline, a danger, a dispute, a repeated request, or a change that must beat the
// dispatch. `category` is empty if it is not known.
Urgency UrgencyOf(std::string_view text, std::string_view category);

}  // namespace mailcell::ingest::agent
