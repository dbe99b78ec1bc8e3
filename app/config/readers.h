// The readers of the configuration's larger parts. Only app/config/ includes this.
#pragma once

#include "app/config/config.h"
#include "app/config/section.h"

namespace mailcell {

// The keys `name`, `description` and `args` of a look-up or an action.
Signature ReadSignature(Section& section);

// [[action]] and [[propose]]. The look-ups must have been read.
void ReadActions(Section& top, Config& config);

}  // namespace mailcell
