#include "storage/queue/store.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "base/files.h"
#include "storage/migrations.h"
#include "storage/postgres/postgres_database.h"
#include "storage/queue/steps.h"
#include "storage/sqlite/sqlite_database.h"

namespace mailcell::storage::inline queue {
namespace {

Status PrepareFile(const std::string& state_dir, Store::IfMissing if_missing) {
  const std::string path = sqlite::SqliteDatabase::PathIn(state_dir);
  if (access(path.c_str(), R_OK | W_OK) == 0) return {};
  if (errno != ENOENT) {
    return Fail(Code::kFailed, "{}; run this as the user that runs `mailcell serve`",
                SystemError("open", path).message);
  }
  if (if_missing == Store::IfMissing::kFail) {
    return Fail(Code::kNotFound, "there is no queue in {}; `mailcell serve` makes one", state_dir);
  }
  // Whoever can write the file can approve, so it starts out private. SQLite gives its other
  // files the same mode.
  RETURN_IF_ERROR(MakeDirectories(state_dir, 0700));
  RETURN_IF_ERROR(OpenFile(path, O_WRONLY | O_CREAT, 0600));
  return {};
}

Result<std::unique_ptr<Database>> OpenLocal(const std::string& state_dir,
                                            Store::IfMissing if_missing) {
  RETURN_IF_ERROR(PrepareFile(state_dir, if_missing));
  ASSIGN_OR_RETURN(std::unique_ptr<Database> database, sqlite::SqliteDatabase::Open(state_dir));
  RETURN_IF_ERROR(Migrate(*database));
  RETURN_IF_ERROR(SettleRestored(*database));
  return database;
}

Result<std::unique_ptr<Database>> OpenShared(const StorageSettings& settings,
                                             Store::IfMissing if_missing) {
  // Or its mail would wait for ever, unseen (G1).
  if (const std::string file = sqlite::SqliteDatabase::PathIn(settings.state_dir); Exists(file)) {
    return Fail(Code::kUsage,
                "storage.url is set, but {} still holds a queue. `mailcell storage move` takes it "
                "there; if it is not wanted, move the file away",
                file);
  }
  auto database = std::make_unique<postgres::PostgresDatabase>(
      settings, if_missing == Store::IfMissing::kCreate);
  RETURN_IF_ERROR(database->Glance([](Transaction&) { return Status(); }));
  return std::unique_ptr<Database>(std::move(database));
}

}  // namespace

Result<std::unique_ptr<Database>> OpenDatabase(const StorageSettings& settings) {
  if (settings.shared()) return std::unique_ptr<Database>(new postgres::PostgresDatabase(settings));
  ASSIGN_OR_RETURN(std::unique_ptr<Database> database,
                   sqlite::SqliteDatabase::Open(settings.state_dir));
  return database;
}

Store::Store(std::unique_ptr<Database> database) : database_(std::move(database)) {}
Store::~Store() = default;

Result<std::unique_ptr<Store>> Store::Open(const StorageSettings& settings, IfMissing if_missing) {
  ASSIGN_OR_RETURN(std::unique_ptr<Database> database,
                   settings.shared() ? OpenShared(settings, if_missing)
                                     : OpenLocal(settings.state_dir, if_missing));
  return std::unique_ptr<Store>(new Store(std::move(database)));
}

Result<std::unique_ptr<Store>> Store::Attach(const StorageSettings& settings) {
  if (!settings.shared()) return Open(settings, IfMissing::kFail);
  auto database = std::make_unique<postgres::PostgresDatabase>(settings, /*makes_queue=*/true);
  database->NoteOutage();  // For all that a new process knows, there has just been one.
  return std::unique_ptr<Store>(new Store(std::move(database)));
}

}  // namespace mailcell::storage::inline queue
