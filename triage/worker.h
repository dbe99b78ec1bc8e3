// The triage role: gives each spooled message a cell of its own and stores what comes back.
#pragma once

#include "sandbox/settings.h"
#include "triage/triager.h"
#include "storage/queue/work_loop.h"

namespace mailcell {

// Returns as RunWorkLoop does, or at once if no cell can be started.
Status RunTriage(Store& store, const SandboxSettings& sandbox, const TriageSettings& settings,
                 const WorkEvents& events);

// Does the job of this one message, if it is due and no worker has it.
Status RunTriageOf(const std::string& id, Store& store, const SandboxSettings& sandbox,
                   const TriageSettings& settings);

}  // namespace mailcell
