#include "storage/queue/outbox.h"

#include <algorithm>

#include "storage/queue/presence.h"
#include "storage/queue/set_back.h"
#include "storage/queue/spool.h"
#include "storage/queue/steps.h"

namespace mailcell::storage::inline queue {
namespace {

constexpr Duration kTurnTaking = std::chrono::milliseconds(200);

// One customer's actions run one at a time, so that the checks of each see the effects of the last.
bool MustWait(Transaction& tx, const Proposal& proposal) {
  if (!proposal.action) return false;
  const std::string customer = ToLower(proposal.to);
  tx.Lock("actions for", customer);
  return tx
      .First(
          "SELECT 1 FROM proposals WHERE state = 'executing' AND kind = 'action' AND "
          "lower(recipient) = ?1",
          {customer})
      .has_value();
}

// The colleague who answered after the reply was claimed, when it could not be withdrawn.
std::optional<std::string> AnsweredMeanwhile(Transaction& tx, const std::string& id) {
  std::optional<std::string> colleague;
  for (AuditEntry& entry : LoadAudit(tx, id)) {
    if (entry.event == "sending") colleague.reset();
    if (entry.event == "answered_elsewhere") colleague = entry.detail["by"];
  }
  return colleague;
}

// After an outage, another host's ledger may be the only one to know that the queue has gone back.
bool AwaitsOtherLedgers(Transaction& tx) {
  return tx.FollowsOutage() &&
         tx.First("SELECT 1 FROM roles WHERE role = 'dispatch' AND host <> ?1", {HostName()});
}

ProposalState StateAfter(host::SendOutcome outcome) {
  switch (outcome) {
    case host::SendOutcome::kSent:
    case host::SendOutcome::kDrafted:
      return ProposalState::kDone;
    case host::SendOutcome::kTryLater:
      return ProposalState::kApproved;
    case host::SendOutcome::kRefused:
      return ProposalState::kFailed;
    case host::SendOutcome::kUnknown:
      break;
  }
  return ProposalState::kUnknown;
}

// Only for a proposal that a person has approved (G8).
Result<Delivery> LoadDelivery(Transaction& tx, const std::string& proposal_id) {
  std::optional<Row> row = tx.First(
      "SELECT p.message_id, o.header_id FROM outbox o JOIN proposals p ON p.id = o.id"
      " JOIN decisions d ON d.proposal_id = p.id AND d.decision = 'approve' AND d.lapsed = 0"
      " JOIN messages m ON m.id = p.message_id AND m.revision = p.revision WHERE o.id = ?1",
      {proposal_id});
  if (!row) return Fail(Code::kNotFound, "proposal {} has no approval", proposal_id);
  Delivery delivery{.header_id = row->Text("header_id")};
  ASSIGN_OR_RETURN(delivery.message, LoadMessage(tx, row->Text("message_id")));
  const std::vector<Proposal> proposals = delivery.message.proposals();
  const auto approved = std::ranges::find(proposals, proposal_id, &Proposal::id);
  if (approved == proposals.end()) return Fail(Code::kNotFound, "proposal {} is void", proposal_id);
  delivery.proposal = *approved;
  if (approved->action && std::ssize(approved->approvers) < approved->action->approvals_needed) {
    return Fail(Code::kNotFound, "proposal {} has too few approvals", proposal_id);
  }
  return delivery;
}

void RecordOutcome(Transaction& tx, const Delivery& delivery, host::SendOutcome outcome,
                   std::string_view detail, Duration retry_in) {
  constexpr std::array kActionEvents{"action_done", "action_deferred", "action_failed",
                                     "action_unknown"};
  const std::string& id = delivery.message.id;
  const Proposal& proposal = delivery.proposal;
  SetProposalState(tx, proposal.id, StateAfter(outcome), retry_in);
  tx.Run("UPDATE proposals SET outcome = ?2 WHERE id = ?1", {proposal.id, detail});
  Tally(tx, proposal.action ? "actions" : "replies",
        outcome == host::SendOutcome::kTryLater ? "deferred" : Name(StateAfter(outcome)));
  if (proposal.action) {
    AppendAudit(tx, id, kActionEvents.at(static_cast<std::size_t>(outcome)), kService,
                {{"action", ToText(proposal.action->call)}, {"detail", std::string(detail)}});
    ReleaseReply(tx, id);
  } else {
    AppendAudit(
        tx, id, Name(outcome), kService,
        {{"to", proposal.to}, {"message_id", delivery.header_id}, {"detail", std::string(detail)}});
  }
  if (outcome == host::SendOutcome::kDrafted)
    SetNotice(tx, id, "The reply was " + std::string(detail) + '.');
  Settle(tx, id, StateAfter(outcome) == ProposalState::kDone ? std::string_view() : detail);
}

}  // namespace

void LoadFiles(Transaction& tx, Proposal& reply) {
  for (ReplyFile& file : reply.files) {
    for (Row& row : tx.Run("SELECT content FROM files WHERE digest = ?1", {file.sha256}))
      file.content = std::move(row.Text("content"));
  }
}

void SetProposalState(Transaction& tx, const std::string& proposal_id, ProposalState state,
                      Duration delay) {
  tx.Run("UPDATE proposals SET state = ?2 WHERE id = ?1", {proposal_id, Name(state)});
  const bool planned = state == ProposalState::kApproved;
  tx.Run("UPDATE outbox SET token = NULL, due_at = ?2, wait = ?3 WHERE id = ?1",
         {proposal_id, planned ? SqlValue(tx.now() + delay.count()) : SqlValue(nullptr),
          delay.count()});
  if (planned) tx.Wake(Work::kDispatch);
}

void ReleaseReply(Transaction& tx, const std::string& message_id) {
  if (tx.First("SELECT 1 FROM proposals WHERE message_id = ?1 AND kind = 'action'"
               " AND state NOT IN ('done', 'void') AND (state <> 'rejected'"
               " OR revision = (SELECT revision FROM messages WHERE id = ?1))",
               {message_id})) {
    return;
  }
  for (Row& reply : tx.Run("SELECT id FROM proposals WHERE message_id = ?1 AND kind = 'reply' AND "
                           "state = 'approved'",
                           {message_id})) {
    SetProposalState(tx, reply.Text("id"), ProposalState::kApproved);
  }
}

Result<std::optional<Delivery>> Outbox::ClaimDelivery(Duration term) {
  return database_->Write([&](Transaction& tx) -> Result<std::optional<Delivery>> {
    if (EffectsHeldSince(tx)) return EffectsAreHeld();
    if (AwaitsOtherLedgers(tx)) return std::optional<Delivery>();
    while (const std::optional<DueWork> due = NextDue(tx, Work::kDispatch)) {
      Result<Delivery> delivery = LoadDelivery(tx, due->id);
      if (!delivery.ok()) {
        if (delivery.error().code != Code::kNotFound) return delivery.error();
        tx.Run("DELETE FROM outbox WHERE id = ?1", {due->id});
      } else if (due->lapsed) {
        RecordOutcome(
            tx, *delivery, host::SendOutcome::kUnknown,
            delivery->proposal.action
                ? "the service stopped while the action ran, so it may have happened"
                : "the service stopped while it was sending, so the reply may have gone out",
            {});
      } else if (MustWait(tx, delivery->proposal)) {
        tx.Run("UPDATE outbox SET due_at = ?2 WHERE id = ?1",
               {due->id, tx.now() + kTurnTaking.count()});
      } else {
        LoadFiles(tx, delivery->proposal);
        SetProposalState(tx, due->id, ProposalState::kExecuting);
        delivery->lease = TakeLease(tx, Work::kDispatch, due->id, term);
        delivery->attempt = due->attempts + 1;
        AppendAudit(tx, delivery->message.id, delivery->proposal.action ? "acting" : "sending",
                    kService, {{"attempt", std::to_string(delivery->attempt)}});
        Settle(tx, delivery->message.id);
        return std::optional(*std::move(delivery));
      }
    }
    return std::optional<Delivery>();
  });
}

Status Outbox::FinishDelivery(const Lease& lease, host::SendOutcome outcome,
                              std::string_view detail, Duration retry_in,
                              std::optional<Timestamp> copy_dated) {
  return database_->Write([&](Transaction& tx) -> Status {
    RETURN_IF_ERROR(CheckLease(tx, lease));
    ASSIGN_OR_RETURN(const Delivery delivery, LoadDelivery(tx, lease.id));
    if (outcome == host::SendOutcome::kTryLater && !delivery.proposal.action &&
        AnsweredMeanwhile(tx, delivery.message.id)) {
      RecordOutcome(tx, delivery, host::SendOutcome::kRefused,
                    fmt::format("not tried again, since a colleague has answered: {}", detail), {});
    } else {
      RecordOutcome(tx, delivery, outcome, detail, retry_in);
    }
    if (copy_dated) OweCopy(tx, lease.id, *copy_dated);
    return {};
  });
}

Result<bool> Outbox::YieldToColleague(const Lease& lease) {
  return database_->Write([&](Transaction& tx) -> Result<bool> {
    tx.AwaitDurability(false);  // If a crash undoes it, the outcome is `unknown`.
    RETURN_IF_ERROR(CheckLease(tx, lease));
    ASSIGN_OR_RETURN(const Delivery delivery, LoadDelivery(tx, lease.id));
    const std::optional<std::string> colleague = AnsweredMeanwhile(tx, delivery.message.id);
    if (!colleague) return false;
    SetProposalState(tx, lease.id, ProposalState::kApproved);
    RETURN_IF_ERROR(WithdrawDraft(tx, delivery.message.id, *colleague));
    return true;
  });
}

Result<bool> Spool::IsOwnReply(const std::string& header_id) {
  // Spares most mail a wait for the database.
  if (!header_id.starts_with(kOwnIdPrefix)) return false;
  return database_->Read([&](Transaction& tx) -> Result<bool> {
    return tx.First("SELECT 1 FROM outbox WHERE header_id = ?1", {header_id}).has_value();
  });
}

}  // namespace mailcell::storage::inline queue
