// The guest's kernel, as a VMM wants it.
#pragma once

#include <string>

#include "base/fd.h"
#include "sandbox/settings.h"

namespace mailcell::sandbox::vmm {

// What does not depend on the VMM.
std::string KernelCommandLine(Accelerator accel);

// The ELF file that is compressed within a bzImage.
Result<Fd> UncompressedKernel(const Fd& image);

}  // namespace mailcell::sandbox::vmm
