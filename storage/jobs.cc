
#include "base/record_json.h"
#include "storage/steps.h"
#include "storage/store.h"

namespace mailcell {
namespace {

void EndAttempt(Transaction& tx, const std::string& id, std::string_view reason,
                std::optional<Duration> retry_in) {
  tx.Run("UPDATE jobs SET token = NULL, due_at = ?2 WHERE id = ?1",
         {id, retry_in ? SqlValue(tx.now() + retry_in->count()) : SqlValue(nullptr)});
  AppendAudit(tx, id, retry_in ? "triage_deferred" : "triage_failed", kService,
              {{"reason", std::string(reason)}});
  Settle(tx, id, reason);
}

}  // namespace

Result<std::optional<TriageJob>> Store::ClaimJob(Duration term, std::int64_t max_attempts) {
  return database_->Write([&](Transaction& tx) -> Result<std::optional<TriageJob>> {
    while (const std::optional<DueWork> due = NextDue(tx, Work::kTriage)) {
      if (due->lapsed) {
        const bool again = due->attempts < max_attempts;
        EndAttempt(tx, due->id, "the service stopped while it was triaging this message",
                   again ? std::optional(Duration()) : std::nullopt);
        if (!again) continue;
      }
      TriageJob job{TakeLease(tx, Work::kTriage, due->id, term), due->attempts + 1};
      Settle(tx, due->id);
      ASSIGN_OR_RETURN(job.message, LoadMessage(tx, due->id));
      return std::optional(std::move(job));
    }
    return std::optional<TriageJob>();
  });
}

Status Store::StoreReport(const Lease& lease, const Report& report,
                          const std::vector<PngPreview>& previews, const CellInfo& cell) {
  const std::string json = EncodeRecord(report);
  const std::string verdict(Name(VerdictOf(report)));
  return database_->Write([&](Transaction& tx) -> Status {
    RETURN_IF_ERROR(CheckLease(tx, lease));
    tx.Run(
        "INSERT INTO reports (message_id, verdict, cell, report) VALUES (?1, ?2, ?3, ?4)"
        " ON CONFLICT (message_id) DO UPDATE SET verdict = ?2, cell = ?3, report = ?4",
        {lease.id, verdict, EncodeRecord(cell), json});
    tx.Run("DELETE FROM previews WHERE message_id = ?1", {lease.id});
    std::int64_t position = 0;
    for (const PngPreview& preview : previews) {
      tx.Run(
          "INSERT INTO previews (message_id, position, place, page, width, height, png)"
          " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
          {lease.id, position++, preview.where, static_cast<std::int64_t>(preview.page),
           static_cast<std::int64_t>(preview.width), static_cast<std::int64_t>(preview.height),
           Blob{preview.png}});
    }
    ASSIGN_OR_RETURN(Message message, LoadMessage(tx, lease.id));
    Heading& heading = message.heading;
    heading.Refine(report);
    tx.Run("UPDATE messages SET subject = ?2, from_name = ?3, from_address = ?4 WHERE id = ?1",
           {lease.id, heading.subject, heading.from_name, heading.from_address});
    AppendAudit(tx, lease.id, "detonated", kService,
                {{"cell", cell.id}, {"accel", cell.accel}, {"verdict", verdict}});
    return {};
  });
}

Status Store::FinishJob(const Lease& lease, const TriageResult& result, const CellInfo& cell) {
  return database_->Write([&](Transaction& tx) -> Status {
    RETURN_IF_ERROR(CheckLease(tx, lease));
    ASSIGN_OR_RETURN(const Message message, LoadMessage(tx, lease.id));
    tx.Run("INSERT INTO triages (message_id, cell, triage) VALUES (?1, ?2, ?3)",
           {lease.id, EncodeRecord(cell), EncodeRecord(result.triage)});
    tx.Run("DELETE FROM jobs WHERE id = ?1", {lease.id});
    const std::string draft = message.heading.WantsDraft() ? result.draft : std::string();
    const std::int64_t revision = BeginRevision(tx, message, draft, kBuiltinAuthor);
    AppendAudit(tx, lease.id, "triaged", kService,
                {{"cell", cell.id},
                 {"category", result.triage.category},
                 {"revision", std::to_string(revision)},
                 {"draft", draft.empty() ? "no" : "yes"}});
    Settle(tx, lease.id);
    return {};
  });
}

Status Store::FailJob(const Lease& lease, std::string_view reason,
                      std::optional<Duration> retry_in) {
  return database_->Write([&](Transaction& tx) -> Status {
    RETURN_IF_ERROR(CheckLease(tx, lease));
    EndAttempt(tx, lease.id, reason, retry_in);
    return {};
  });
}

Status Store::PostponeJob(const Lease& lease, std::string_view reason, Duration retry_in) {
  return database_->Write([&](Transaction& tx) -> Status {
    RETURN_IF_ERROR(CheckLease(tx, lease));
    // Not audited: it repeats for as long as the host is broken.
    tx.Run("UPDATE jobs SET token = NULL, due_at = ?2, attempts = attempts - 1 WHERE id = ?1",
           {lease.id, tx.now() + retry_in.count()});
    Settle(tx, lease.id, reason);
    return {};
  });
}

}  // namespace mailcell
