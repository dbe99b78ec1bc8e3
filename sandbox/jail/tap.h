#pragma once

#include "base/fd.h"

namespace mailcell::sandbox::jail {

struct CellNetwork {
  Fd tap;       // For the VMM.
  Fd listener;  // For the service: the only thing that the guest can reach.
};

// Sets up the TAP in the current network namespace, which must be new. Once its descriptor is
// closed, the user `owner` may open it by name.
Result<CellNetwork> MakeCellNetwork(unsigned owner);

}  // namespace mailcell::sandbox::jail
