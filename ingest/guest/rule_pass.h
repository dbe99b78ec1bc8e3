#pragma once

#include <string_view>

#include "base/protocol/findings.h"
#include "base/protocol/job.h"
#include "ingest/links/downloads.h"

namespace mailcell::ingest::guest {

// Tries the rules on the raw message, its text, and every file in it or fetched for it. They arrive
// only after the seal, so the files are unpacked again. The result has only `yara` findings, and in
// `unread` why the rules did not run everywhere.
Report MatchRules(const Rules& rules, const DetonationJob& job, std::string_view content,
                  const std::vector<links::Download>& downloads);

}  // namespace mailcell::ingest::guest
