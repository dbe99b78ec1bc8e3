#include "storage/queue/moving.h"

#include <unistd.h>

#include <cerrno>

#include "base/files.h"
#include "storage/copy.h"
#include "storage/postgres/postgres_database.h"
#include "storage/queue/presence.h"
#include "storage/queue/steps.h"
#include "storage/queue/store.h"
#include "storage/sqlite/sqlite_database.h"
#include "storage/sqlite/store_file.h"

namespace mailcell::storage::inline queue {
namespace {

Status CopyOnce(Transaction& from, Transaction& to, const AuditHead& head) {
  if (to.First("SELECT 1 FROM audit LIMIT 1")) {
    // A call that was cut short may have committed.
    if (to.First("SELECT 1 FROM audit WHERE seq = ?1 AND hash = ?2", {head.entries, head.hash}))
      return {};
    return Fail(
        Code::kConflict,
        "the queue in {} is in use already, and two audit logs cannot be joined. Restore into an "
        "empty database; on a second host, finish its own queue and move the file away",
        to.place());
  }
  RETURN_IF_ERROR(CopyTables(from, to));
  to.Run("UPDATE gates SET host = ?1 WHERE host = ''", {HostName()});
  to.Run("DELETE FROM roles");
  const Result<AuditHead> copied = VerifyChain(to, head.hash);
  return copied.ok() ? Status() : copied.error().In("the copy is not kept");
}

Result<Moved> Transfer(const std::string& folder, const StorageSettings& settings) {
  RETURN_IF_ERROR(Store::Open(folder, Store::IfMissing::kFail));  // Migrates it.
  ASSIGN_OR_RETURN(const auto source, sqlite::SqliteDatabase::Open(folder));
  postgres::PostgresDatabase target(settings);
  RETURN_IF_ERROR(target.SetUp());
  // As a writer, so that nothing is added meanwhile.
  return source->Write([&](Transaction& from) -> Result<Moved> {
    Moved moved;
    ASSIGN_OR_RETURN(moved.head, VerifyChain(from, {}));
    for (Row& row : from.Run("SELECT count(*) AS n FROM messages"))
      moved.messages = row.Integer("n");
    RETURN_IF_ERROR(target.Load([&](Transaction& to) { return CopyOnce(from, to, moved.head); }));
    return moved;
  });
}

}  // namespace

Result<bool> SetUpSharedStore(const StorageSettings& settings) {
  postgres::PostgresDatabase database(settings);
  RETURN_IF_ERROR(database.SetUp());
  return database.HasRoles();
}

Result<Moved> MoveToSharedStore(const StorageSettings& settings) {
  const std::string path = sqlite::SqliteDatabase::PathIn(settings.state_dir);
  if (access(path.c_str(), F_OK) != 0 && errno == ENOENT)
    return Fail(Code::kNotFound, "there is no queue in {} to move", settings.state_dir);
  RETURN_IF_ERROR(sqlite::CheckUnused(path));
  ASSIGN_OR_RETURN(Moved moved, Transfer(settings.state_dir, settings));
  ASSIGN_OR_RETURN(moved.old_store, sqlite::MoveAside(settings.state_dir, "moved"));
  // Should it ever be put back, it must not send again what the shared store has sent (G8).
  RETURN_IF_ERROR(MarkAsBackup(moved.old_store));
  return moved;
}

Result<Restored> RestoreSharedStore(const std::string& backup, const StorageSettings& settings) {
  RETURN_IF_ERROR(MakeDirectories(settings.state_dir, 0700));
  ASSIGN_OR_RETURN(const TemporaryDirectory scratch, TemporaryDirectory::Make(settings.state_dir));
  ASSIGN_OR_RETURN(Restored restored,
                   RestoreStore(backup, scratch.path(), IfPresent::kRefuse, settings.state_dir));
  RETURN_IF_ERROR(Transfer(scratch.path(), settings));
  return restored;
}

}  // namespace mailcell::storage::inline queue
