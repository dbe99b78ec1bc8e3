// The operator's own YARA rules.
#pragma once

#include <map>
#include <string>

#include "base/result.h"
#include "ingest/extract/extraction.h"

namespace mailcell::ingest::findings {

// The watcher adds the finding `yara` for a file that matches. Each file of rules is a namespace of
// its own, cannot `include`, and may use the variables `filename`, `filepath` and `extension`.
// Returns kUsage, with the file, the line and the cause, if a rule does not compile.
Result<Extraction::Watcher> CompileRules(const std::map<std::string, std::string>& files_by_name);

}  // namespace mailcell::ingest::findings
