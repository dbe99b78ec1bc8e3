#include "storage/queue/backup.h"

#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <functional>

#include "base/files.h"
#include "storage/migrations.h"
#include "storage/queue/hindsight.h"
#include "storage/queue/ledger.h"
#include "storage/queue/set_back.h"
#include "storage/queue/steps.h"
#include "storage/queue/store.h"
#include "storage/sqlite/sqlite_database.h"
#include "storage/sqlite/store_file.h"

namespace mailcell::storage::inline queue {
namespace {

// A copy carries this bookmark until it is first opened as a store, so that it sends nothing again
// however it was put in place (G8).
constexpr std::string_view kBackupMark = "backup";
// For as long, the file's header has this as SQLite's application id, which can be read without
// opening it.
constexpr std::string_view kBackupId = "mcBk";
constexpr std::size_t kApplicationIdOffset = 68;

bool MayBeOverwritten(const std::string& path) {
  if (!Exists(path)) return true;
  const Result<Fd> file = IsRegularFile(path) ? OpenFile(path, O_RDONLY) : Error();
  const Result<std::string> start =
      file.ok() ? ReadUpTo(file->get(), kApplicationIdOffset + kBackupId.size()) : file.error();
  // An empty file is what mktemp leaves.
  return start.ok() && (start->empty() || start->rfind(kBackupId) == kApplicationIdOffset);
}

Status CheckIsSqlite(const std::string& path) {
  constexpr std::string_view kMagic("SQLite format 3\0", 16);
  ASSIGN_OR_RETURN(const Fd file, OpenFile(path, O_RDONLY | O_NONBLOCK));
  const Result<std::string> start = ReadUpTo(file.get(), kMagic.size());
  if (start.ok() && *start == kMagic) return {};
  return Fail(Code::kMalformed, "{} is not a backup of mailcell{}", path,
              start.ok() && start->starts_with("\x1F\x8B") ? "; unpack it with gunzip first" : "");
}

// Migrates the copy in `folder` too, and leaves its mark alone.
Result<AuditHead> CheckCopy(const std::string& folder) {
  ASSIGN_OR_RETURN(const auto database, sqlite::SqliteDatabase::Open(folder));
  ASSIGN_OR_RETURN(std::vector<Row> check, database->Maintain("PRAGMA integrity_check(1)"));
  if (const std::string& finding = check.at(0).Text("integrity_check"); finding != "ok") {
    return Fail(Code::kMalformed, "it is damaged: {}", CollapseSpace(finding));
  }
  ASSIGN_OR_RETURN(
      const std::vector<Row> tables,
      database->Maintain("SELECT 1 FROM sqlite_schema WHERE name IN ('mail', 'outbox', 'audit')"));
  if (tables.size() != 3) return Fail(Code::kMalformed, "it is another program's database");
  RETURN_IF_ERROR(Migrate(*database));
  return database->Read([](Transaction& tx) { return VerifyChain(tx, {}); });
}

Status CopyPrivately(const std::string& from, const std::string& to) {
  ASSIGN_OR_RETURN(const Fd source, OpenFile(from, O_RDONLY));
  return ReplaceFileWith(to, 0600, [&](int target) -> Status {
    ssize_t copied = 0;
    while ((copied = TEMP_FAILURE_RETRY(sendfile(target, source.get(), nullptr, 1 << 30))) > 0) {
    }
    return copied == 0 ? Status() : SystemError("copy", from);
  });
}

bool IsSameFile(const std::string& one, const std::string& other) {
  struct stat a {};
  struct stat b {};
  return stat(one.c_str(), &a) == 0 && stat(other.c_str(), &b) == 0 && a.st_dev == b.st_dev &&
         a.st_ino == b.st_ino;
}

// The store that is being replaced knows what happened after the backup, if it can still be read.
Result<std::vector<Fact>> FactsOfStore(const std::string& state_dir) {
  ASSIGN_OR_RETURN(const auto database, sqlite::SqliteDatabase::Open(state_dir));
  RETURN_IF_ERROR(Migrate(*database));
  return database->Read([](Transaction& tx) -> Result<std::vector<Fact>> { return AllFacts(tx); });
}

// Tells a queue that has gone back what `facts`, and the ledger in `ledger_dir`, know of the time
// since. `first` shares that transaction.
Status Remind(const StorageSettings& settings, std::vector<Fact> facts,
              const std::string& ledger_dir, Restored& restored,
              const std::function<void(Transaction&)>& first = {}) {
  ASSIGN_OR_RETURN(const auto store, Store::Open(settings, Store::IfMissing::kFail));
  ASSIGN_OR_RETURN(const auto database, OpenDatabase(settings));
  // Like the store, it may have been lost with the disk.
  if (const Result<std::vector<Fact>> lost = Ledger::LostBy(*database, ledger_dir); lost.ok()) {
    facts.insert(facts.begin(), lost->begin(), lost->end());
    restored.with_hindsight = true;
  }
  RETURN_IF_ERROR(database->Write([&](Transaction& tx) {
    tx.TakeYourTime();
    if (first) first(tx);
    restored.erased_again = 0;
    for (const Fact& fact : facts) {
      RecallEffect(tx, fact);
      restored.erased_again += RecallErasure(tx, fact) ? 1 : 0;
    }
    return Status();
  }));
  if (restored.erased_again > 0) RETURN_IF_ERROR(store->maintenance().SweepErased());
  ASSIGN_OR_RETURN(const HealthSnapshot health, store->maintenance().ReadHealth());
  restored.in_doubt = health.unknown;
  return {};
}

}  // namespace

Status MarkAsBackup(const std::string& folder) {
  ASSIGN_OR_RETURN(const auto database, sqlite::SqliteDatabase::Open(folder));
  return database->Write([](Transaction& tx) {
    tx.Run(
        "INSERT INTO bookmarks (name, value) SELECT ?1, CAST(coalesce(max(at), 0) AS TEXT) FROM "
        "audit WHERE true ON CONFLICT DO NOTHING",
        {kBackupMark});
    std::uint32_t id = 0;
    for (const char c : kBackupId) id = id << 8 | static_cast<std::uint8_t>(c);
    tx.RunScript(fmt::format("PRAGMA application_id = {}", id));
    return Status();
  });
}

Status SettleRestored(Database& database) {
  ASSIGN_OR_RETURN(const bool marked, database.Read([](Transaction& tx) -> Result<bool> {
    return !BookmarkOf(tx, kBackupMark).empty();
  }));
  if (!marked) return {};
  return database.Write([](Transaction& tx) {
    for (Row& mark :
         tx.Run("DELETE FROM bookmarks WHERE name = ?1 RETURNING value", {kBackupMark})) {
      DoubtAllSince(tx, Timestamp(Duration(mark.Integer("value"))));
      tx.RunScript("PRAGMA application_id = 0");
    }
    return Status();
  });
}

Result<AuditHead> Maintenance::BackUp(const std::string& path) {
  if (IsSameFile(path, sqlite::SqliteDatabase::PathIn(database_->place()))) {
    return Fail(Code::kUsage, "{} is the queue itself", path);
  }
  if (!MayBeOverwritten(path))
    return Fail(Code::kConflict, "{} is not a backup of mailcell, and is left alone", path);
  ASSIGN_OR_RETURN(const TemporaryDirectory scratch, TemporaryDirectory::Make(DirectoryOf(path)));
  const std::string copy = sqlite::SqliteDatabase::PathIn(scratch.path());
  RETURN_IF_ERROR(OpenFile(copy, O_WRONLY | O_CREAT, 0600));
  if (const Status copied = database_->CopyTo(scratch.path()); !copied.ok()) {
    return copied.error().In("cannot copy the queue to " + path);
  }
  const Result<AuditHead> head = CheckCopy(scratch.path());
  if (!head.ok()) return head.error().In("the copy is not kept");
  RETURN_IF_ERROR(MarkAsBackup(scratch.path()));
  RETURN_IF_ERROR(sqlite::MoveInto(copy, path));
  return *head;
}

Result<Restored> RestoreStore(const std::string& backup, const std::string& state_dir,
                              IfPresent if_present, const std::string& ledger_dir) {
  const std::string path = sqlite::SqliteDatabase::PathIn(state_dir);
  if (IsSameFile(backup, path)) return Fail(Code::kUsage, "{} is the queue itself", backup);
  RETURN_IF_ERROR(CheckIsSqlite(backup));
  if (Exists(path)) {
    RETURN_IF_ERROR(sqlite::CheckUnused(path));
    if (if_present == IfPresent::kRefuse)
      return Fail(Code::kConflict, "{} exists; --replace moves it aside", path);
  }
  RETURN_IF_ERROR(MakeDirectories(state_dir, 0700));
  ASSIGN_OR_RETURN(const TemporaryDirectory scratch, TemporaryDirectory::Make(state_dir));
  const std::string copy = sqlite::SqliteDatabase::PathIn(scratch.path());
  RETURN_IF_ERROR(CopyPrivately(backup, copy));
  // Files that were copied by other means have their latest commits beside them, and no mark.
  if (Exists(backup + "-wal")) RETURN_IF_ERROR(CopyPrivately(backup + "-wal", copy + "-wal"));
  const Result<AuditHead> head = CheckCopy(scratch.path());
  if (!head.ok()) {
    return Fail(head.error().code, "{} cannot be restored: {}", backup,
                ReplaceAll(head.error().message, copy + ": ", ""));
  }
  RETURN_IF_ERROR(MarkAsBackup(scratch.path()));
  const Result<std::vector<Fact>> facts = Exists(path) ? FactsOfStore(state_dir) : Error();
  Restored restored{.head = *head, .with_hindsight = facts.ok()};
  RETURN_IF_ERROR(Remind({scratch.path()}, facts.ok() ? *facts : std::vector<Fact>(),
                         ledger_dir.empty() ? state_dir : ledger_dir, restored));
  // Root restores for the service's user.
  if (struct stat folder{}; geteuid() == 0 && stat(state_dir.c_str(), &folder) == 0 &&
                            chown(copy.c_str(), folder.st_uid, folder.st_gid) != 0) {
    return SystemError("change the owner of", path);
  }
  if (Exists(path)) RETURN_IF_ERROR(sqlite::CheckUnused(path));
  ASSIGN_OR_RETURN(restored.old_store, sqlite::MoveAside(state_dir, "replaced"));
  RETURN_IF_ERROR(sqlite::MoveInto(copy, path));
  return restored;
}

Result<Restored> SettleSetBack(const StorageSettings& settings) {
  Restored restored;
  RETURN_IF_ERROR(Remind(settings, {}, settings.state_dir, restored,
                         [](Transaction& tx) { DoubtAllSince(tx, TimeSetBackTo(tx)); }));
  return restored;
}

}  // namespace mailcell::storage::inline queue
