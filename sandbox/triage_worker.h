// The triage role: gives each spooled message a cell of its own and stores what comes back.
#pragma once

#include <map>
#include <string>

#include "sandbox/drafting.h"
#include "sandbox/settings.h"
#include "storage/work_loop.h"

namespace mailcell {

struct TriageSettings {
  std::int64_t attempts = 3;
  Duration retry_delay = std::chrono::seconds(10);  // Doubles with each attempt.
  std::map<std::string, DraftingSettings> mailboxes;
};

// Returns as RunWorkLoop does, or at once if no cell can be started.
Status RunTriage(Store& store, const SandboxSettings& sandbox, const TriageSettings& settings,
                 const WorkEvents& events);

}  // namespace mailcell
