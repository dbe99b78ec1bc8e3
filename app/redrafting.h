#pragma once

#include <string>

#include "app/config/config.h"

namespace mailcell {

// Waits until the redraft that was queued for `id` is over, and returns the message. If no service
// takes the job up, this process does it.
Result<Ticket> AwaitRedraft(Store& store, const Config& config, const std::string& id);

}  // namespace mailcell
