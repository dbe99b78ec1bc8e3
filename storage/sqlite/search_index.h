// Clearing erased words out of the search index. Only storage/ includes this.
#pragma once

#include "storage/database.h"

namespace mailcell::storage::sqlite {

// Deleting from FTS5 only adds a note, which has the words too. Both go when all segments are
// merged into one, which this does in short transactions.
Status MergeSearchIndex(Database& database);

}  // namespace mailcell::storage::sqlite
