#include <algorithm>

#include "base/crypto.h"
#include "storage/queue/part.h"
#include "storage/queue/steps.h"

namespace mailcell::storage::inline queue {
namespace {

// Both tables have the same columns for leasing.
std::string OnTable(Work work, fmt::format_string<const char*> sql) {
  return fmt::format(sql, +(work == Work::kTriage ? "jobs" : "outbox"));
}

// One sender's slow mails must not take the workers that are kept for the gate.
std::string Wanted(Transaction& tx, Work work, JobFilter filter) {
  if (filter == JobFilter::kAny) return "true";
  if (work != Work::kTriage) return "false";
  return fmt::format(
      "priority < 0 AND w.sender NOT IN (SELECT sender FROM jobs WHERE priority < 0 AND token IS "
      "NOT "
      "NULL AND due_at > {})",
      tx.dialect().clock);
}

// The work is `w`, and its message `m`.
std::string WithMessage(Work work, std::string_view hint = {}) {
  return work == Work::kTriage ? fmt::format("jobs w {} JOIN messages m ON m.id = w.id", hint)
                               : fmt::format(
                                     "outbox w {} JOIN proposals p ON p.id = w.id JOIN messages m "
                                     "ON m.id = p.message_id",
                                     hint);
}

// By the other index, every claim would sort the whole backlog.
std::string ByOrder(Transaction& tx, Work work) {
  return tx.dialect().IndexedBy(OnTable(work, "{}_in_order"));
}

}  // namespace

std::optional<DueWork> NextDue(Transaction& tx, Work work, const std::string& only_id,
                               JobFilter filter) {
  // Or a send that has succeeded could be called unknown before its host can tell of it.
  const char* takeable = tx.FollowsOutage() ? "token IS NULL" : "true";
  std::optional<Row> row = tx.First(
      fmt::format("SELECT w.*, m.id AS message_id FROM {} WHERE due_at <= {} AND {} AND {} AND "
                  "{} ORDER BY priority, turn, due_at LIMIT 1 {}",
                  WithMessage(work, ByOrder(tx, work)), tx.dialect().clock, takeable,
                  only_id.empty() ? "?1 = ''" : "w.id = ?1", Wanted(tx, work, filter),
                  tx.dialect().SkipLocked("m, w")),
      {only_id});
  if (!row) return std::nullopt;
  tx.NoteLocked(row->Text("message_id"));
  DueWork due{row->Text("id"), row->Integer("attempts"), !row->IsNull("token")};
  if (work == Work::kTriage) {
    due.kind = KindOfJob(*row);
    due.hint = row->Text("hint");
  }
  return due;
}

Lease TakeLease(Transaction& tx, Work work, const std::string& id, Duration term) {
  Lease lease{work, id, NewId()};
  tx.Run(OnTable(work,
                 "UPDATE {} SET token = ?2, due_at = ?3, wait = ?4, attempts = attempts + 1 WHERE "
                 "id = ?1"),
         {id, lease.token, tx.now() + term.count(), term.count()});
  return lease;
}

Error LeaseLost() {
  return Fail(Code::kConflict, "the work has passed to another worker or to a person");
}

Status CheckLease(Transaction& tx, const Lease& lease) {
  if (lease.work == Work::kTriage) {
    tx.LockMessage(lease.id);
  } else if (auto row = tx.First("SELECT message_id FROM proposals WHERE id = ?1", {lease.id})) {
    tx.LockMessage(row->Text("message_id"));
  }
  if (tx.First(OnTable(lease.work, "SELECT 1 FROM {} WHERE id = ?1 AND token = ?2"),
               {lease.id, lease.token})) {
    return {};
  }
  return LeaseLost();
}

Result<Fd> Part::Watch(Work work) { return database_->Watch(work); }

Result<std::optional<Duration>> WorkSource::TimeUntilDue(Work work, JobFilter filter) {
  return database_->Glance([&](Transaction& tx) -> Result<std::optional<Duration>> {
    std::optional<Duration> wait;
    std::optional<Row> row = tx.First(fmt::format(
        "SELECT due_at FROM {} w {} WHERE due_at IS NOT NULL AND {} ORDER BY due_at LIMIT 1",
        OnTable(work, "{}"), filter == JobFilter::kAny ? "" : ByOrder(tx, work),
        Wanted(tx, work, filter)));
    if (row) wait = Duration(std::max<std::int64_t>(0, row->Integer("due_at") - tx.now()));
    return wait;
  });
}

Result<std::int64_t> WorkSource::Replan(Work work) {
  // On PostgreSQL, what has begun after this transaction may be seen by it.
  const auto stranded = [](Transaction& tx) {
    return fmt::format("due_at > {0} + 5000 AND due_at - wait > {0} + 5000", tx.dialect().clock);
  };
  ASSIGN_OR_RETURN(const bool any, database_->Glance([&](Transaction& tx) -> Result<bool> {
    return tx.First(OnTable(work, "SELECT 1 FROM {} WHERE ") + stranded(tx) + " LIMIT 1")
        .has_value();
  }));
  if (!any) return 0;
  return database_->Write([&](Transaction& tx) -> Result<std::int64_t> {
    tx.Wake(work);
    return std::ssize(tx.Run(
        OnTable(work, "UPDATE {} SET due_at = ?1 + wait WHERE ") + stranded(tx) + " RETURNING id",
        {tx.now()}));
  });
}

Status WorkSource::Renew(const std::vector<Lease>& leases, Duration term) {
  return database_->Write([&](Transaction& tx) {
    for (const Lease& lease : leases) {
      tx.Run(
          OnTable(lease.work,
                  "UPDATE {} SET due_at = ?3 WHERE id = ?1 AND token = ?2 AND due_at IS NOT NULL"),
          {lease.id, lease.token, tx.now() + term.count()});
    }
    return Status();
  });
}

}  // namespace mailcell::storage::inline queue
