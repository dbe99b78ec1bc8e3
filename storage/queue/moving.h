// Setting up the shared store, and filling it from an SQLite one.
#pragma once

#include <cstdint>
#include <string>

#include "storage/queue/backup.h"
#include "storage/settings.h"

namespace mailcell::storage::inline queue {

// Makes or migrates its tables, and grants the roles their rights. Returns whether there are roles.
Result<bool> SetUpSharedStore(const StorageSettings& settings);

struct Moved {
  std::int64_t messages = 0;
  AuditHead head;
  std::string old_store;  // Where the file went.
};

// Moves the store in the state_dir into the shared one, which must have no history of its own. No
// process may have the file open. If it is cut short, a second call finishes it.
Result<Moved> MoveToSharedStore(const StorageSettings& settings);
// Like RestoreStore, for a shared store with no history.
Result<Restored> RestoreSharedStore(const std::string& backup, const StorageSettings& settings);

}  // namespace mailcell::storage::inline queue
