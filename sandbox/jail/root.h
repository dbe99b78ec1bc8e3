#pragma once

#include "sandbox/jail/spec.h"

namespace mailcell::sandbox::jail {

// Moves this process into a mount namespace whose read-only root holds only what `spec` lists,
// and /proc/self/fd. `as_root` says that we are the host's root, who can make device nodes.
Status EnterEmptyRoot(const JailSpec& spec, bool as_root);

}  // namespace mailcell::sandbox::jail
