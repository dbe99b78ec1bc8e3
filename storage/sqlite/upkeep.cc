// Work on the file as a whole: clearing out what was erased, and copying it.
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <functional>
#include <thread>
#include <utility>

#include "storage/sqlite/search_index.h"
#include "storage/sqlite/sqlite_database.h"
#include "storage/sqlite/unused_space.h"

namespace mailcell::storage::sqlite {
namespace {

// Outlasts the backup of a large queue.
constexpr Duration kLongReadPatience = std::chrono::minutes(5);
// For so long at a time, writers wait while we wait for readers.
constexpr Duration kShortReadPatience = std::chrono::milliseconds(100);

// Zeroes unused space while others write. They write to the log, and our reader keeps checkpoints
// from bringing that into the file. Only the pages that they changed are then done under the write
// lock: those may have been read before their turn, or moved to a place whose turn was over.
class Sweeper {
 public:
  Sweeper(SqliteDatabase& reader, SqliteDatabase& writer)
      : reader_(&reader), writer_(&writer), path_(SqliteDatabase::PathIn(reader.place())) {}

  Status Run() {
    RETURN_IF_ERROR(
        reader_->Maintain(fmt::format("PRAGMA busy_timeout = {}", kShortReadPatience.count())));
    // So that little of the log is left to do under the lock.
    RETURN_IF_ERROR(reader_->Maintain("PRAGMA wal_checkpoint(PASSIVE)"));
    RETURN_IF_ERROR(Persist([&] { return writer_->Write([&](Transaction&) { return Hold(); }); }));
    RETURN_IF_ERROR(ZeroUnusedSpace(*reader_));
    RETURN_IF_ERROR(
        Persist([&] { return writer_->Write([&](Transaction& tx) { return CatchUp(tx); }); }));
    RETURN_IF_ERROR(Release());
    return Persist([&] { return Checkpoint("TRUNCATE"); });
  }

 private:
  static Status Retry(Duration patience, Duration pause, const std::function<Status()>& attempt) {
    for (const Deadline give_up = DeadlineAfter(patience);; std::this_thread::sleep_for(pause)) {
      Status outcome = attempt();
      if (outcome.ok() || outcome.error().code != Code::kBusy || DeadlineAfter({}) > give_up)
        return outcome;
    }
  }
  static Status Persist(const std::function<Status()>& attempt) {
    return Retry(kLongReadPatience, 2 * kShortReadPatience, attempt);
  }

  // kBusy unless all of the log is in the file.
  Status Checkpoint(std::string_view mode) {
    ASSIGN_OR_RETURN(std::vector<Row> rows,
                     reader_->Maintain(fmt::format("PRAGMA wal_checkpoint({})", mode)));
    Row& row = rows.at(0);
    if (row.Integer("busy") == 0 && row.Integer("log") == row.Integer("checkpointed")) return {};
    return Fail(Code::kBusy, "a long read, such as a backup, keeps old pages in {}-wal", path_);
  }

  Status Release() {
    if (std::exchange(holds_, false)) RETURN_IF_ERROR(reader_->Maintain("COMMIT"));
    return {};
  }

  // Under the write lock: brings the log into the file, and keeps the file so. Even if that fails,
  // no later write leaves the log before the next call.
  Status Hold() {
    RETURN_IF_ERROR(Release());
    Status whole = Retry(kShortReadPatience, Duration(2), [&] { return Checkpoint("PASSIVE"); });
    RETURN_IF_ERROR(reader_->Maintain("BEGIN"));
    holds_ = true;
    // Not to be tried again, since writes would meanwhile pass unseen.
    if (const auto read = reader_->Maintain("PRAGMA schema_version"); !read.ok())
      return Fail(Code::kFailed, "{}", read.error().message);
    return whole;
  }

  Status CatchUp(Transaction& tx) {
    RETURN_IF_ERROR(AddLoggedPages(path_, changed_));
    RETURN_IF_ERROR(Hold());
    RETURN_IF_ERROR(ZeroUnusedSpace(*reader_, &changed_));
    // A commit makes all other connections drop the pages that they have read.
    for (Row& row : tx.Run("PRAGMA user_version"))
      tx.RunScript("PRAGMA user_version = " + row.Text("user_version"));
    return {};
  }

  SqliteDatabase* reader_;
  SqliteDatabase* writer_;
  std::string path_;
  bool holds_ = false;
  PageNumbers changed_;
};

}  // namespace

Status SqliteDatabase::SweepErased() {
  // Or two would wait for each other's reader.
  ASSIGN_OR_RETURN(const Fd folder, OpenFile(state_dir_, O_RDONLY | O_DIRECTORY));
  if (TEMP_FAILURE_RETRY(flock(folder.get(), LOCK_EX)) != 0) return SystemError("lock", state_dir_);
  RETURN_IF_ERROR(MergeSearchIndex(*this));
  ASSIGN_OR_RETURN(const auto reader, Open(state_dir_));
  ASSIGN_OR_RETURN(const auto writer, Open(state_dir_));
  return Sweeper(*reader, *writer).Run();
}

Status SqliteDatabase::CopyTo(const std::string& folder) {
  RETURN_IF_ERROR(Maintain("VACUUM INTO ?1", {PathIn(folder)}));
  return {};
}

}  // namespace mailcell::storage::sqlite
