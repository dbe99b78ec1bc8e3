#pragma once

#include "milter/connection.h"

namespace mailcell::milter {

// Registers our callbacks with libmilter, which allows that once in a process. `context`, and all
// that it points to, must live until the process ends.
Status RegisterCallbacks(MilterContext& context);

}  // namespace mailcell::milter
