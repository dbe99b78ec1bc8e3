// What this host offers to a cell.
#pragma once

#include <cstdint>
#include <string>

#include "base/result.h"
#include "sandbox/jail/spec.h"

namespace mailcell::sandbox::vmm {

// A jail for the dynamically linked `program`, which holds it and the system's libraries. When
// we are root, it will run as `user`.
Result<jail::JailSpec> JailFor(const std::string& program, const std::string& user);

// Changes when the file does.
Result<std::string> ProgramIdentity(const std::string& path);

// Fails, with the cause, unless this user can open the device to read and write.
Status CheckDevice(const std::string& path);
// The model and features of the processor. A snapshot may rely on them.
std::string CpuIdentity();
// Its release and build.
std::string HostKernel();
// Differs after every start of the host, when its kernel or hypervisor may have changed.
std::string HostBootId();
// False while other threads, of whatever process, want all the processors.
bool HasSpareProcessor();
// Measured, which takes a moment.
std::uint64_t TscKhz();

}  // namespace mailcell::sandbox::vmm
