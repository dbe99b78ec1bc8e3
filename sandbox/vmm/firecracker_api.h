#pragma once

#include <string_view>

#include "sandbox/vmm/machine.h"

namespace mailcell::sandbox::vmm {

// One request to Firecracker's HTTP API, on the machine's monitor. `request` is a method and a
// path. All that we ask for is answered with no content, so any other answer is a refusal.
Status AskFirecracker(Machine& machine, std::string_view request, std::string_view json,
                      Deadline deadline);

}  // namespace mailcell::sandbox::vmm
