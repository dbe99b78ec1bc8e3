// How far each periodic task has got.
#include "storage/queue/outbox.h"
#include "storage/queue/steps.h"

namespace mailcell::storage::inline queue {

std::string BookmarkOf(Transaction& tx, std::string_view name) {
  std::optional<Row> row = tx.First("SELECT value FROM bookmarks WHERE name = ?1", {name});
  return row ? row->Text("value") : "";
}

void SetBookmark(Transaction& tx, std::string_view name, std::string_view value) {
  tx.Run(
      "INSERT INTO bookmarks (name, value) VALUES (?1, ?2)"
      " ON CONFLICT (name) DO UPDATE SET value = ?2",
      {name, value});
}

Result<std::string> Outbox::Cursor(const std::string& name) {
  return database_->Read(
      [&](Transaction& tx) -> Result<std::string> { return BookmarkOf(tx, name); });
}

Status Outbox::MoveCursor(const std::string& name, const std::string& from, const std::string& to) {
  return database_->Write([&](Transaction& tx) -> Status {
    tx.Lock("bookmark", name);
    if (BookmarkOf(tx, name) != from) return Fail(Code::kConflict, "another process has moved on");
    SetBookmark(tx, name, to);
    return {};
  });
}

Result<std::vector<Backlog>> Outbox::Backlogs() {
  return database_->Read([&](Transaction& tx) -> Result<std::vector<Backlog>> {
    std::vector<Backlog> backlogs;
    for (Row& row :
         tx.Run("SELECT mailbox, count(*) AS waiting, count(*) FILTER (WHERE rank = 0) AS urgent,"
                " count(*) FILTER (WHERE state = 'failed') AS failed, min(received_at) AS since "
                "FROM messages"
                " WHERE open = 1 AND state IN ('pending', 'failed') GROUP BY mailbox ORDER BY "
                "mailbox")) {
      backlogs.push_back({.mailbox = row.Text("mailbox"),
                          .waiting = row.Integer("waiting"),
                          .urgent = row.Integer("urgent"),
                          .failed = row.Integer("failed"),
                          .oldest = Duration(tx.now() - row.Integer("since"))});
    }
    return backlogs;
  });
}

}  // namespace mailcell::storage::inline queue
