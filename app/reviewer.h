#pragma once

#include "storage/queue/decision.h"

namespace mailcell::app {

// Who is running this command, as the kernel knows it and never as a flag or variable claims.
storage::Actor CurrentReviewer();

}  // namespace mailcell::app
