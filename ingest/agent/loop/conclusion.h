#pragma once

#include "ingest/agent/loop/agent_loop.h"
#include "ingest/agent/loop/step.h"

namespace mailcell {

// The built-in result, amended by the model's last step. An error's text tells the model what to
// mend.
Result<TriageResult> Conclude(const Ticket& ticket, const Consultation& consultation,
                              const Finish& finish);

}  // namespace mailcell
