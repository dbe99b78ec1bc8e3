#pragma once

#include "base/fd.h"

namespace mailcell {

struct CellNetwork {
  Fd tap;       // For the VMM.
  Fd listener;  // For the service: the only thing that the guest can reach.
};

// Sets up the TAP in the current network namespace, which must be new. The device goes when its
// descriptor is closed.
Result<CellNetwork> MakeCellNetwork();

}  // namespace mailcell
