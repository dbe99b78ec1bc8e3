#pragma once

#include "sandbox/jail/spec.h"

namespace mailcell::sandbox::jail {

// Allows this process, and the program that it becomes, only the system calls that a VMM needs.
// Any other fails with ENOSYS, which libraries take as a cue to use an older call.
Status InstallSyscallFilter(const JailSpec& spec);

}  // namespace mailcell::sandbox::jail
