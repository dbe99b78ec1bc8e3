#include <algorithm>

#include "base/crypto.h"
#include "storage/steps.h"
#include "storage/store.h"
#include "storage/wakeups.h"

namespace mailcell {
namespace {

// Both tables have the same columns for leasing.
std::string OnTable(Work work, fmt::format_string<const char*> sql) {
  return fmt::format(sql, +(work == Work::kTriage ? "jobs" : "outbox"));
}

// One sender's slow mails must not take the workers that are kept for the gate. ?1 is the time.
std::string_view Wanted(Work work, Haste haste) {
  if (haste == Haste::kAny) return "true";
  if (work != Work::kTriage) return "false";
  return "priority < 0 AND sender NOT IN (SELECT sender FROM jobs WHERE priority < 0 AND token IS "
         "NOT NULL AND due_at > ?1)";
}

}  // namespace

std::optional<DueWork> NextDue(Transaction& tx, Work work, const std::string& only_id,
                               Haste haste) {
  // By the other index, every claim would sort the whole backlog.
  std::optional<Row> row = tx.First(
      OnTable(work,
              "SELECT id, attempts, token FROM {0} INDEXED BY {0}_in_order WHERE due_at <= ?1") +
          fmt::format(" AND ?2 IN (id, '') AND {} ORDER BY priority, turn, due_at LIMIT 1",
                      Wanted(work, haste)),
      {tx.now(), only_id});
  if (!row) return std::nullopt;
  return DueWork{row->Text("id"), row->Integer("attempts"), !row->Text("token").empty()};
}

Lease TakeLease(Transaction& tx, Work work, const std::string& id, Duration term) {
  Lease lease{work, id, NewId()};
  tx.Run(
      OnTable(work, "UPDATE {} SET token = ?2, due_at = ?3, attempts = attempts + 1 WHERE id = ?1"),
      {id, lease.token, tx.now() + term.count()});
  return lease;
}

Status CheckLease(Transaction& tx, const Lease& lease) {
  if (tx.First(OnTable(lease.work, "SELECT 1 FROM {} WHERE id = ?1 AND token = ?2"),
               {lease.id, lease.token})) {
    return {};
  }
  return Fail(Code::kConflict, "the work has passed to another worker or to a person");
}

Result<Fd> Store::Watch(Work work) { return WatchForWork(database_->state_dir(), work); }

Result<std::optional<Duration>> Store::TimeUntilDue(Work work, Haste haste) {
  return database_->Read([&](Transaction& tx) -> Result<std::optional<Duration>> {
    std::optional<Duration> wait;
    const bool any = haste == Haste::kAny;
    std::optional<Row> row = tx.First(
        (any ? OnTable(work, "SELECT due_at FROM {}")
             : OnTable(work, "SELECT due_at FROM {0} INDEXED BY {0}_in_order")) +
            fmt::format(" WHERE ?1 > 0 AND due_at IS NOT NULL AND {} ORDER BY due_at LIMIT 1",
                        Wanted(work, haste)),
        {tx.now()});
    if (row) wait = Duration(std::max<std::int64_t>(0, row->Integer("due_at") - tx.now()));
    return wait;
  });
}

Status Store::Renew(const std::vector<Lease>& leases, Duration term) {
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

}  // namespace mailcell
