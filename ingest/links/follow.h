#pragma once

#include <string_view>
#include <vector>

#include "base/protocol/job.h"
#include "base/protocol/report.h"
#include "ingest/links/downloads.h"

namespace mailcell::ingest::links {

// Fetches the links of `report` that the job allows, in their order, and reads what they lead to.
// `content` is what the report is about. The downloads are returned for the YARA rules, which
// arrive when the network is gone. If no link is allowed, nothing is forked or loaded.
std::vector<Download> FollowLinks(const DetonationJob& job, std::string_view content,
                                  Report& report);

}  // namespace mailcell::ingest::links
