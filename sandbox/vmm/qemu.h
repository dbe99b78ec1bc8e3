#pragma once

#include <memory>

#include "sandbox/settings.h"
#include "sandbox/vmm/vmm.h"

namespace mailcell {

// The driver for QEMU's `microvm` machine. Fails if QEMU or the jail's user does not exist.
Result<std::unique_ptr<Vmm>> MakeQemuDriver(const SandboxSettings& settings);

}  // namespace mailcell
