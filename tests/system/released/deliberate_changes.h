// All that may differ from what release 0.1.0 stored and printed.
#pragma once

#include "tests/system/released/comparison.h"

namespace mailcell::released {

// Each list includes the first.
Changes ChangesByMigrations();
Changes ChangesByRestoring();
Changes ChangesByMoving();

}  // namespace mailcell::released
