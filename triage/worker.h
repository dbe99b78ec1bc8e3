// The triage role: gives each spooled message a cell of its own and stores what comes back.
#pragma once

#include "sandbox/settings.h"
#include "storage/queue/work_loop.h"
#include "triage/triager.h"

namespace mailcell::triage {

// Returns as RunWorkLoop does, or at once if no cell can be started.
Status RunTriage(storage::Jobs& jobs, const sandbox::SandboxSettings& sandbox,
                 const TriageSettings& settings, const storage::WorkEvents& events);

// Does the job of this one message, if it is due and no worker has it.
Status RunTriageOf(const std::string& id, storage::Jobs& jobs,
                   const sandbox::SandboxSettings& sandbox, const TriageSettings& settings);

}  // namespace mailcell::triage
