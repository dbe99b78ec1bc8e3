// The operator's own YARA rules.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/result.h"
#include "ingest/extract/extraction.h"

namespace mailcell::ingest::findings {

struct CompiledRules {
  Extraction::Watcher watcher;      // Adds the finding `yara` for a file that matches.
  std::vector<std::string> faults;  // For each file that was left out: its name, line and cause.
};

// Each file of rules is a namespace of its own, cannot `include`, and may use the variables
// `filename`, `filepath` and `extension`. One that does not compile costs only its own rules.
Result<CompiledRules> CompileRules(std::map<std::string, std::string> files_by_name);

}  // namespace mailcell::ingest::findings
