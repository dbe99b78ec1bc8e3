#pragma once

#include <string>

#include "base/protocol/broker.h"
#include "base/protocol/triage.h"
#include "ingest/agent/case_file.h"

namespace mailcell::ingest::agent {

// Proposes each action by the first of its rules that fits. Adds the fact "proposed.ACTION" for
// those that the host accepts, so that a reply announces no other.
void ProposeByRules(const TriageContext& context, const std::string& category, Broker& broker,
                    CaseFile& file);

}  // namespace mailcell::ingest::agent
