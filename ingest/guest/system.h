// The guest's duties as process 1 of its kernel.
#pragma once

#include <string_view>

#include "base/result.h"
#include "base/time.h"

namespace mailcell::ingest::guest {

// Mounts the kernel's file systems, loads the drivers and raises the network if there is one.
Status StartSystem();
// Maps all code and data, and some spare heap, so that a plain mail meets no page fault.
void PrepareMemory();

// Makes all later random bytes depend on `entropy`.
Status ReseedKernel(std::string_view entropy);
Status SetClock(Timestamp now);

}  // namespace mailcell::ingest::guest
