// What of the team's answers to one customer may be shown to another (G6). Any cell can search
// all that passes, so nothing else may reach the index, not even to help a match.
#pragma once

#include <string_view>
#include <vector>

#include "storage/queue/records.h"
#include "triage/knowledge/index.h"

namespace mailcell::triage::knowledge {

// One entry for each different answer that has general sentences, in the order of `answers`.
// What `knowledge` holds is public.
std::vector<IndexEntry> ShareableParts(const std::vector<storage::PastAnswer>& answers,
                                       const std::vector<IndexEntry>& knowledge,
                                       std::string_view mailbox);

}  // namespace mailcell::triage::knowledge
