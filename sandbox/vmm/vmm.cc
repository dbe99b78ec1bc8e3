#include "sandbox/vmm/vmm.h"

#include "sandbox/vmm/drivers.h"

namespace mailcell::sandbox::vmm {

Result<std::unique_ptr<Vmm>> MakeVmmDriver(const SandboxSettings& settings) {
  return settings.vmm == VmmKind::kFirecracker ? MakeFirecrackerDriver(settings)
                                               : MakeQemuDriver(settings);
}

}  // namespace mailcell::sandbox::vmm
