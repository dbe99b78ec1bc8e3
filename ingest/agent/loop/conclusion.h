#pragma once

#include "ingest/agent/loop/agent_loop.h"
#include "ingest/agent/loop/step.h"

namespace mailcell::ingest::agent::loop {

// The built-in result, amended by the model's last step. An error's text tells the model what to
// mend.
Result<TriageResult> Conclude(const Assignment& assignment, const Consultation& consultation,
                              const Finish& finish);

}  // namespace mailcell::ingest::agent::loop
