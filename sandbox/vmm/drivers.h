// The VMMs, and the kernel as they take it. Only this folder includes this.
#pragma once

#include <memory>
#include <string>

#include "base/fd.h"
#include "sandbox/settings.h"
#include "sandbox/vmm/vmm.h"

namespace mailcell::sandbox::vmm {

// Runs Firecracker in our own jail, not in its jailer. Fails if it is missing or too old.
Result<std::unique_ptr<Vmm>> MakeFirecrackerDriver(const SandboxSettings& settings);

// The guest's kernel, as a VMM wants it.
// What does not depend on the VMM.
std::string KernelCommandLine(Accelerator accel);

// The ELF file that is compressed within a bzImage.
Result<Fd> UncompressedKernel(const Fd& image);

// The driver for QEMU's `microvm` machine. Fails if QEMU or the jail's user does not exist.
Result<std::unique_ptr<Vmm>> MakeQemuDriver(const SandboxSettings& settings);

// With the devices in a socket, since QEMU 10 frowns on a migration from a file.
Result<Snapshot> OpenForQemu(const Snapshot& snapshot);

// What a cell's jail runs, for the benchmark's baseline. From Machine::kFirstFileFd on, it takes
// the template's memory, any descriptor, and the template's devices.
Result<std::vector<std::string>> QemuRestoreCommand(const SandboxSettings& settings,
                                                    const VirtualHardware& hardware);

}  // namespace mailcell::sandbox::vmm
