#pragma once

#include "sandbox/vmm/machine.h"

namespace mailcell::sandbox {

// Takes a guest that has seen no message through the built-in sample, and has it forget that.
// Before a snapshot this loads and binds what mail needs; in an emulator it also gets the code
// translated.
Status Rehearse(vmm::Machine& machine, Deadline deadline);

}  // namespace mailcell::sandbox
