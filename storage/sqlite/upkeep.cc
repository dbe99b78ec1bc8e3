// Work on the file as a whole: clearing out what was erased, and copying it.
#include <thread>

#include "storage/sqlite/sqlite_database.h"

namespace mailcell::storage::sqlite {
namespace {

Status EmptyWriteAheadLog(SqliteDatabase& database) {
  ASSIGN_OR_RETURN(std::vector<Row> rows, database.Maintain("PRAGMA wal_checkpoint(TRUNCATE)"));
  if (rows.at(0).Integer("busy") == 0) return {};
  return Fail(Code::kBusy, "a long read, such as a backup, keeps old pages in {}-wal",
              SqliteDatabase::PathIn(database.place()));
}

// Deleting from the index only adds a note; the words go when its segments are merged.
Status MergeSearchIndex(SqliteDatabase& database) {
  const auto changes = [](Transaction& tx) {
    std::optional<Row> row = tx.First("SELECT total_changes() AS changes");
    return row ? row->Integer("changes") : 0;
  };
  // A negative step begins a merge of all segments, and positive ones carry it on.
  for (std::int64_t pages = -200;; pages = 200) {
    ASSIGN_OR_RETURN(const bool worked, database.Write([&](Transaction& tx) -> Result<bool> {
      const std::int64_t before = changes(tx);
      tx.Run("INSERT INTO search (search, rank) VALUES ('merge', ?1)", {pages});
      return changes(tx) - before > 1;
    }));
    if (!worked) return {};
    std::this_thread::sleep_for(Duration(5));  // Lets the milter in.
  }
}

}  // namespace

Status SqliteDatabase::SweepErased() {
  RETURN_IF_ERROR(MergeSearchIndex(*this));
  return EmptyWriteAheadLog(*this);
}

// SQLite overwrites what it deletes, but not the stale copies that it left when it moved a row.
Status SqliteDatabase::Compact() {
  RETURN_IF_ERROR(MergeSearchIndex(*this));
  RETURN_IF_ERROR(Maintain("VACUUM"));
  return EmptyWriteAheadLog(*this);
}

Status SqliteDatabase::CopyTo(const std::string& folder) {
  RETURN_IF_ERROR(Maintain("VACUUM INTO ?1", {PathIn(folder)}));
  return {};
}

}  // namespace mailcell::storage::sqlite
