#pragma once

#include "base/result.h"
#include "sandbox/settings.h"

namespace mailcell {

// Prints the time and memory that a cell takes for messages of 1, 5 and 50 MB.
Status MeasureScaling(const SandboxSettings& sandbox);

}  // namespace mailcell
