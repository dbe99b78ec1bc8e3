#pragma once

#include <string>

#include "app/config/config.h"
#include "storage/queue/store.h"

namespace mailcell::app {

// Waits until the redraft that was queued for `id` is over, and returns the message. If no service
// takes the job up, this process does it.
Result<storage::Ticket> AwaitRedraft(storage::Store& store, const Config& config,
                                     const std::string& id);

}  // namespace mailcell::app
