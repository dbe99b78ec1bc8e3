// Only storage/ includes this.
#pragma once

#include "storage/database.h"

namespace mailcell::storage {

// Copies every row, in either direction between the engines, and counts them again. Both stores
// have the latest schema, and `to` has no mail.
Status CopyTables(Transaction& from, Transaction& to);

}  // namespace mailcell::storage
