#include <algorithm>

#include "base/protocol/findings.h"
#include "base/protocol/record_json.h"
#include "storage/queue/presence.h"
#include "storage/queue/queue.h"
#include "storage/queue/spool.h"
#include "storage/queue/steps.h"

namespace mailcell::storage::inline queue {
namespace {

// The host may have been at fault. But mail that outlasts every cell must get its answer in the
// end.
constexpr std::int64_t kVisitsThatTryAgain = 3;

Result<GateDecision> DecisionIn(Row& row) {
  GateDecision decision{.visit = row.Text("visit"),
                        .queue_id = row.Text("queue_id"),
                        .host = row.Text("host"),
                        .late = row.Integer("late") != 0};
  ASSIGN_OR_RETURN(decision.action, EnumIn<GateAction>(row, "action"));
  ASSIGN_OR_RETURN(decision.verdict, EnumIn<Verdict>(row, "verdict"));
  ASSIGN_OR_RETURN(decision.hold, EnumIn<Hold>(row, "hold"));
  return decision;
}

// The gate overrules no person, and takes back no mail that the MTA has accepted before.
bool IsTheGatesAlone(Transaction& tx, const std::string& id) {
  return tx
      .First(
          "SELECT 1 FROM messages WHERE id = ?1 AND admitted = 0"
          " AND NOT EXISTS (SELECT 1 FROM decisions WHERE message_id = ?1)",
          {id})
      .has_value();
}

Result<bool> TurnAway(Transaction& tx, const std::string& id, std::string_view why) {
  if (!IsTheGatesAlone(tx, id)) return false;
  ASSIGN_OR_RETURN(const QueueRow message, LoadMessage(tx, id));
  tx.Run("DELETE FROM jobs WHERE id = ?1", {id});
  for (const Proposal& proposal : message.proposals())
    SetProposalState(tx, proposal.id, ProposalState::kVoid);
  VoidAlternatives(tx, message);
  tx.Run("UPDATE messages SET resolution = 'rejected' WHERE id = ?1", {id});
  SetNotice(tx, id, fmt::format("The gate rejected it: {}.", why));
  tx.Run("UPDATE messages SET newer_id = '' WHERE newer_id = ?1 AND newer_id <> ''", {id});
  if (!message.cell) IndexMessage(tx, message);
  Settle(tx, id);
  return true;
}

std::string WhyTurnedAway(Verdict verdict) { return fmt::format("it is {}", Name(verdict)); }

void LockVisit(Transaction& tx, const std::string& visit) {
  for (Row& row :
       tx.Run("SELECT message_id FROM gates WHERE visit = ?1 ORDER BY message_id", {visit}))
    tx.LockMessage(row.Text("message_id"));
}

struct Sighting {
  std::vector<std::string> ids;
  std::optional<Verdict> verdict;  // The gravest, if there are several reports.
  std::string gravest_id;
  bool awaited = false;  // A cell is still to open it.

  bool IsConclusive() const { return verdict || !awaited; }
};

Result<Sighting> LookForReport(Transaction& tx, const std::string& visit) {
  Sighting seen;
  for (Row& row : tx.Run("SELECT g.message_id, r.verdict, j.due_at FROM gates g"
                         " LEFT JOIN reports r ON r.message_id = g.message_id"
                         " LEFT JOIN jobs j ON j.id = g.message_id WHERE visit = ?1",
                         {visit})) {
    seen.ids.push_back(row.Text("message_id"));
    seen.awaited = seen.awaited || !row.Text("due_at").empty();
    if (const auto verdict = FromName<Verdict>(row.Text("verdict")); verdict > seen.verdict) {
      seen.verdict = verdict;
      seen.gravest_id = seen.ids.back();
    }
  }
  if (seen.ids.empty()) return Fail(Code::kNotFound, "the message was erased while the MTA waited");
  return seen;
}

// They go into a header, so nothing of the cell's own wording does (G7).
Result<std::vector<std::string>> GraveFindingsOf(Transaction& tx, const std::string& id) {
  std::vector<std::string> codes;
  for (Row& row : tx.Run("SELECT report FROM reports WHERE message_id = ?1", {id})) {
    ASSIGN_OR_RETURN(const Report report, DecodeRecord<Report>(row.Text("report")));
    for (const Finding& finding : report.findings) {
      if (finding.severity != Severity::kInfo && FromName<FindingCode>(finding.code) &&
          std::ranges::count(codes, finding.code) == 0) {
        codes.push_back(finding.code);
      }
    }
  }
  return codes;
}

Status CarryOut(Transaction& tx, const std::string& id, const GateDecision& decision) {
  AppendAudit(tx, id, "gated", kService,
              {{"action", std::string(Name(decision.action))},
               {"verdict", std::string(Name(decision.verdict))},
               {"queue_id", decision.queue_id},
               {"reason", decision.late ? "deadline" : ""}});
  // Unless another delivery of it waits, it is now in no more of a hurry than other mail.
  tx.Run(
      "UPDATE jobs SET priority = 1 WHERE id = ?1 AND kind = 'gate' AND token IS NULL"
      " AND NOT EXISTS (SELECT 1 FROM gates WHERE message_id = ?1 AND action = '')",
      {id});
  if (decision.action == GateAction::kReject) {
    RETURN_IF_ERROR(TurnAway(
        tx, id, decision.late ? "no report came in time" : WhyTurnedAway(decision.verdict)));
  } else if (decision.action != GateAction::kDefer) {
    Admit(tx, id);
  }
  return {};
}

Result<GateDecision> Decide(Transaction& tx, const GateWait& visit, const Sighting& seen) {
  const bool late = !seen.IsConclusive();
  const Verdict verdict = seen.verdict.value_or(Verdict::kUnchecked);
  const GateAction action = late ? visit.policy.on_deadline : visit.policy.For(verdict);
  std::optional<Row> row = tx.First(
      "UPDATE gates SET action = ?2, verdict = ?3, late = ?4, hold = ?5 WHERE visit = ?1 RETURNING "
      "*",
      {visit.id, Name(action), Name(verdict), Flag(late),
       Name(action == GateAction::kQuarantine ? Hold::kHeld : Hold::kNone)});
  if (!row) return Fail(Code::kNotFound, "the gate has no record of this mail");
  ASSIGN_OR_RETURN(GateDecision decision, DecisionIn(*row));
  if (verdict > Verdict::kUnchecked) {
    ASSIGN_OR_RETURN(decision.findings, GraveFindingsOf(tx, seen.gravest_id));
  }
  for (const std::string& id : seen.ids) RETURN_IF_ERROR(CarryOut(tx, id, decision));
  Tally(tx, "gate", Name(action));
  if (late) Tally(tx, "gate_deadlines", "");
  NoteTimings(tx, {{Stage::kGate, tx.now() - row->Integer("arrived_at")}});
  return decision;
}

}  // namespace

void EnterGate(Transaction& tx, const std::string& id, const std::string& queue_id,
               const GateWait& visit) {
  std::vector<std::string> refuses;
  for (const char* name : NamesOf(Verdict())) {
    if (visit.policy.For(*FromName<Verdict>(name)) == GateAction::kReject)
      refuses.emplace_back(name);
  }
  tx.Run(
      "INSERT INTO gates (visit, message_id, queue_id, arrived_at, refuses, host) VALUES (?1, ?2, "
      "?3, ?4, ?5, ?6)",
      {visit.id, id, queue_id, tx.now(), Join(refuses, "\n"), HostName()});
  if (tx.First("SELECT 1 FROM reports WHERE message_id = ?1", {id})) return;
  // A redelivery may find its first job behind other work, cancelled by a rejection, or failed.
  std::optional<Row> job = tx.First(
      "SELECT priority, token, due_at, (SELECT count(*) FROM gates WHERE message_id = ?1) AS "
      "visits FROM jobs WHERE id = ?1",
      {id});
  const bool failed = job && job->Text("due_at").empty();
  if (!job || (failed && job->Integer("visits") <= kVisitsThatTryAgain)) {
    QueueJob(tx, id, JobKind::kGate);
    Settle(tx, id);
  } else if (!failed && job->Integer("priority") >= 0 && job->Text("token").empty()) {
    ChangeJob(tx, id, JobKind::kGate);
  }
}

// Rejects at once and does not wait for the milter to, so that no worker can begin a draft
// meanwhile.
Result<bool> TellGate(Transaction& tx, const std::string& id, Verdict verdict) {
  std::optional<Row> last =
      tx.First("SELECT refuses FROM gates WHERE message_id = ?1 ORDER BY seq DESC LIMIT 1", {id});
  if (!last) return false;
  tx.Wake(Work::kGate);
  if (std::ranges::count(Split(last->Text("refuses"), '\n'), Name(verdict)) == 0) return false;
  return TurnAway(tx, id, WhyTurnedAway(verdict));
}

void Admit(Transaction& tx, const std::string& id) {
  if (IsTheGatesAlone(tx, id) && tx.First("UPDATE messages SET resolution = '', notice = '' WHERE "
                                          "id = ?1 AND resolution = 'rejected' RETURNING id",
                                          {id})) {
    QueueJob(tx, id, JobKind::kDraft);
    Settle(tx, id);
  }
  tx.Run("UPDATE messages SET admitted = 1 WHERE id = ?1 AND admitted = 0", {id});
}

Result<std::optional<GateDecision>> LoadGate(Transaction& tx, const std::string& id) {
  std::optional<Row> row = tx.First(
      "SELECT * FROM gates WHERE message_id = ?1 AND action <> '' ORDER BY hold = 'held' DESC, seq "
      "DESC LIMIT 1",
      {id});
  if (!row) return std::optional<GateDecision>();
  ASSIGN_OR_RETURN(GateDecision decision, DecisionIn(*row));
  return std::optional(std::move(decision));
}

Result<std::optional<GateDecision>> Spool::DecideGate(const GateWait& visit, bool time_is_up) {
  if (!time_is_up) {
    // Every report wakes all who wait, and looking takes no write lock.
    ASSIGN_OR_RETURN(const Sighting seen,
                     database_->Read([&](Transaction& tx) { return LookForReport(tx, visit.id); }));
    if (!seen.IsConclusive()) return std::optional<GateDecision>();
  }
  return database_->Write([&](Transaction& tx) -> Result<std::optional<GateDecision>> {
    LockVisit(tx, visit.id);
    ASSIGN_OR_RETURN(const Sighting seen, LookForReport(tx, visit.id));
    if (!time_is_up && !seen.IsConclusive()) return std::optional<GateDecision>();
    ASSIGN_OR_RETURN(GateDecision decision, Decide(tx, visit, seen));
    return std::optional(std::move(decision));
  });
}

Result<std::vector<GateDecision>> Queue::HeldCopies(const std::string& id) {
  return database_->Read([&](Transaction& tx) -> Result<std::vector<GateDecision>> {
    std::vector<GateDecision> copies;
    for (Row& row :
         tx.Run("SELECT * FROM gates WHERE message_id = ?1 AND hold = 'held' ORDER BY seq", {id})) {
      ASSIGN_OR_RETURN(copies.emplace_back(), DecisionIn(row));
    }
    return copies;
  });
}

Status Queue::EndHold(const std::string& visit, Hold how, const std::string& actor) {
  return database_->Write([&](Transaction& tx) {
    LockVisit(tx, visit);
    // Of two who release at once, the second finds it gone, and may be the first to say so.
    for (Row& row :
         tx.Run("UPDATE gates SET hold = ?2 WHERE visit = ?1 AND hold IN ('held', 'gone')"
                " AND hold <> ?2 RETURNING message_id, queue_id",
                {visit, Name(how)})) {
      AppendAudit(tx, row.Text("message_id"), how == Hold::kGone ? "hold_lost" : Name(how), actor,
                  {{"queue_id", row.Text("queue_id")}});
    }
    return Status();
  });
}

}  // namespace mailcell::storage::inline queue
