#pragma once

#include <memory>

#include "sandbox/settings.h"
#include "sandbox/vmm/vmm.h"

namespace mailcell::sandbox::vmm {

// The driver for QEMU's `microvm` machine. Fails if QEMU or the jail's user does not exist.
Result<std::unique_ptr<Vmm>> MakeQemuDriver(const SandboxSettings& settings);

// With the devices in a socket, since QEMU 10 frowns on a migration from a file.
Result<Snapshot> OpenForQemu(const Snapshot& snapshot);

// What a cell's jail runs, for the benchmark's baseline. From Machine::kFirstFileFd on, it takes
// the template's memory, any descriptor, and the template's devices.
Result<std::vector<std::string>> QemuRestoreCommand(const SandboxSettings& settings,
                                                    const VirtualHardware& hardware);

}  // namespace mailcell::sandbox::vmm
