#pragma once

#include <string>

#include "app/config/config.h"
#include "storage/queue/store.h"

namespace mailcell::app {

// Waits until the redraft that was queued for `asked` is over, and fails if it has given no new
// draft. If no service takes the job up, this process does it.
Status AwaitRedraft(Store& store, const Config& config, const QueueRow& asked);

}  // namespace mailcell::app
