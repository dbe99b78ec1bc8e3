#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "sandbox/vmm/machine.h"

namespace mailcell::sandbox::vmm {

// QEMU's monitor protocol, as much of it as the driver needs. Commands are JSON objects.
class Qmp {
 public:
  explicit Qmp(Machine& machine) : machine_(&machine) {}

  // Sends the commands together, and waits until each has succeeded and, if one is named, the
  // event has come.
  Status Execute(std::initializer_list<std::string_view> commands, Deadline deadline,
                 std::string_view event = {});

 private:
  Status Await(std::size_t answers, std::string_view event, Deadline deadline);

  Machine* machine_;
};

}  // namespace mailcell::sandbox::vmm
