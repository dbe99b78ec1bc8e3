// The guest's duties as process 1 of its kernel.
#pragma once

#include <string_view>

#include "base/fd.h"
#include "base/time.h"

namespace mailcell {

// Mounts the kernel's file systems, loads the drivers and raises the network if there is one.
// Returns the channel to the host.
Result<Fd> StartSystem();

// Makes all later random bytes depend on `entropy`.
Status ReseedKernel(std::string_view entropy);
Status SetClock(Timestamp now);

}  // namespace mailcell
