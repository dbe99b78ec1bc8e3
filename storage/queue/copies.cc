// Sent replies whose copies have yet to reach the team's Sent folder.
#include <algorithm>

#include "storage/queue/outbox.h"
#include "storage/queue/steps.h"

namespace mailcell::storage::inline queue {
namespace {

// Longer than an attempt can take.
constexpr Duration kCopyTerm = std::chrono::minutes(8);
// No wait is longer, so one that seems to be was planned before the clock was set back.
constexpr Duration kLongestCopyWait = std::chrono::hours(1);

void PlanCopy(Transaction& tx, const std::string& proposal_id, Duration wait) {
  tx.Run("UPDATE outbox SET copy_at = ?2 WHERE id = ?1",
         {proposal_id, tx.now() + std::min(wait, kLongestCopyWait).count()});
}

std::optional<Row> DueCopy(Transaction& tx, const std::string& mailbox, std::string_view locking) {
  return tx.First(
      fmt::format("SELECT o.id, o.header_id, dated, p.message_id, p.revision FROM outbox o"
                  " JOIN proposals p ON p.id = o.id JOIN messages m ON m.id = p.message_id"
                  " WHERE copy_at IS NOT NULL AND copy_at NOT BETWEEN ?2 + 1 AND ?2 + ?3"
                  " AND mailbox = ?1 ORDER BY copy_at LIMIT 1 {}",
                  locking),
      {mailbox, tx.now(), 2 * kLongestCopyWait.count()});
}

}  // namespace

void OweCopy(Transaction& tx, const std::string& proposal_id, Timestamp dated) {
  tx.Run("UPDATE outbox SET dated = ?2, copy_attempts = 0 WHERE id = ?1",
         {proposal_id, dated.time_since_epoch().count()});
  PlanCopy(tx, proposal_id, kCopyTerm);
}

Result<std::optional<OwedCopy>> Outbox::ClaimCopy(const std::string& mailbox) {
  ASSIGN_OR_RETURN(const bool any, database_->Read([&](Transaction& tx) -> Result<bool> {
    return DueCopy(tx, mailbox, {}).has_value();
  }));
  if (!any) return std::optional<OwedCopy>();
  return database_->Write([&](Transaction& tx) -> Result<std::optional<OwedCopy>> {
    std::optional<Row> row = DueCopy(tx, mailbox, tx.dialect().SkipLocked("m, o"));
    if (!row) return std::optional<OwedCopy>();
    PlanCopy(tx, row->Text("id"), kCopyTerm);
    OwedCopy copy{{.header_id = row->Text("header_id")},
                  Timestamp(Duration(row->Integer("dated")))};
    ASSIGN_OR_RETURN(copy.delivery.message, LoadMessage(tx, row->Text("message_id")));
    ASSIGN_OR_RETURN(const std::vector<Proposal> proposals,
                     ProposalsOfRevision(tx, row->Text("message_id"), row->Integer("revision")));
    for (const Proposal& proposal : proposals) {
      if (proposal.id == row->Text("id")) copy.delivery.proposal = proposal;
    }
    LoadFiles(tx, copy.delivery.proposal);
    return std::optional(std::move(copy));
  });
}

Status Outbox::FinishCopy(const Delivery& delivery, const std::string& folder,
                          const host::SendResult& result, Duration retry_delay) {
  return database_->Write([&](Transaction& tx) -> Status {
    tx.LockMessage(delivery.message.id);
    std::optional<Row> row = tx.First(
        "UPDATE outbox SET copy_at = NULL, copy_attempts = copy_attempts + 1 WHERE id = ?1"
        " RETURNING copy_attempts",
        {delivery.proposal.id});
    if (!row) return {};  // It was erased meanwhile.
    const bool again = result.outcome == host::SendOutcome::kTryLater;
    const std::int64_t attempts = row->Integer("copy_attempts");
    if (again) PlanCopy(tx, delivery.proposal.id, BackOff(retry_delay, attempts));
    // The later failures would go on for as long as the server is away.
    if (!again || attempts == 1) {
      AppendAudit(tx, delivery.message.id,
                  result.outcome == host::SendOutcome::kSent ? "copied" : "copy_failed", kService,
                  {{"folder", folder}, {"detail", result.detail}});
    }
    return {};
  });
}

}  // namespace mailcell::storage::inline queue
