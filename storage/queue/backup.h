// Putting a backup in the place of a store. Maintenance::BackUp makes one.
#pragma once

#include <cstdint>
#include <string>

#include "base/result.h"
#include "storage/queue/records.h"
#include "storage/settings.h"

namespace mailcell::storage::inline queue {

struct Restored {
  AuditHead head;
  std::int64_t in_doubt = 0;  // Approved replies and actions that may have run since the backup.
  std::int64_t erased_again = 0;
  std::string old_store;        // Where the store that was there went. May be empty.
  bool with_hindsight = false;  // That store or the ledger told of later effects and erasures.
};

enum class IfPresent { kRefuse, kMoveAside };

// Changes nothing unless the backup is whole and no process has the store open. `ledger_dir` is
// this host's state folder, if `state_dir` is not.
Result<Restored> RestoreStore(const std::string& backup, const std::string& state_dir,
                              IfPresent if_present, const std::string& ledger_dir = {});
// Does the same to a queue that has gone back by other means, and lets the dispatchers go on.
Result<Restored> SettleSetBack(const StorageSettings& settings);

}  // namespace mailcell::storage::inline queue
