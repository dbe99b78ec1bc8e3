#pragma once

#include <memory>

#include "sandbox/settings.h"
#include "sandbox/vmm/vmm.h"

namespace mailcell::sandbox::vmm {

// Runs Firecracker in our own jail, not in its jailer. Fails if it is missing or too old.
Result<std::unique_ptr<Vmm>> MakeFirecrackerDriver(const SandboxSettings& settings);

}  // namespace mailcell::sandbox::vmm
