// A person's yes or no to what is proposed.
#include <algorithm>

#include "base/crypto.h"
#include "base/text.h"
#include "storage/queue/deciding.h"
#include "storage/queue/jobs.h"
#include "storage/queue/queue.h"

namespace mailcell::storage::inline queue {
namespace {

// The one of `candidates` that `choice` names.
Result<Proposal> Choose(const Ticket& message, std::vector<Proposal> candidates,
                        std::string_view choice) {
  const auto is_named = [&](const Proposal& proposal) {
    return proposal.name() == choice || proposal.id.starts_with(choice);
  };
  std::erase_if(candidates, std::not_fn(is_named));
  if (candidates.size() == 1) return candidates.front();
  if (candidates.empty()) {
    for (const Alternative& other : message.alternatives) {
      if (std::ranges::none_of(other.proposals(), is_named)) continue;
      return Fail(Code::kConflict,
                  "{} belongs to alternative {}; first `mailcell pick {} {} --revision {}`", choice,
                  other.number, message.id.substr(0, 8), other.number, message.revision);
    }
    return Fail(Code::kNotFound, "revision {} of {} has no proposal {}", message.revision,
                message.id, choice);
  }
  std::vector<std::string> names;
  names.reserve(candidates.size());
  for (const Proposal& one : candidates)
    names.push_back(fmt::format("{} ({})", one.id.substr(0, 8), one.name()));
  return Fail(Code::kUsage, "say which with --proposal: {}", Join(names, ", "));
}

std::vector<Proposal> ProposalsWhere(const Ticket& message, bool (*wanted)(const Proposal&)) {
  std::vector<Proposal> proposals = message.proposals();
  std::erase_if(proposals, std::not_fn(wanted));
  return proposals;
}

// Without the actions that ran under earlier revisions.
std::vector<Proposal> ProposalsOfNow(const Ticket& message) {
  std::vector<Proposal> proposals = message.proposals();
  std::erase_if(proposals, [&](const Proposal& one) { return one.revision != message.revision; });
  return proposals;
}

bool IsUnknown(const Proposal& proposal) { return proposal.state == ProposalState::kUnknown; }

bool CanBeRetried(const Proposal& proposal) {
  const bool deferred = proposal.state == ProposalState::kApproved && !proposal.outcome.empty();
  return deferred || proposal.state == ProposalState::kFailed || IsUnknown(proposal);
}

Status CheckApprovable(const Ticket& message, const Proposal& proposal) {
  if (proposal.state == ProposalState::kRejected) {
    return Fail(Code::kConflict, "the {} for {} was rejected", proposal.name(), message.id);
  }
  if (proposal.state != ProposalState::kPending) {
    return Fail(Code::kConflict, "{} was already approved by {}", message.id,
                proposal.approved_by());
  }
  const auto rejected =
      std::ranges::find(message.actions, ProposalState::kRejected, &Proposal::state);
  if (proposal.action || rejected == message.actions.end()) return {};
  return Fail(Code::kConflict,
              "this reply was written for a {} that was rejected; `mailcell edit` it first",
              rejected->name());
}

std::map<std::string, std::string> Describe(const Proposal& proposal) {
  std::map<std::string, std::string> detail{{"revision", std::to_string(proposal.revision)},
                                            {"to", proposal.to}};
  if (proposal.action) {
    detail["action"] = ToText(proposal.action->call);
  } else {
    detail["body_sha256"] = Sha256Hex(proposal.body);
    detail["files"] = NamesOfFiles(proposal.files);
  }
  return detail;
}

// "ann (as mailcell)" at the terminal and "ann (web)" are one person.
std::string PersonOf(std::string_view actor) { return ToLower(actor.substr(0, actor.find(" ("))); }

Status CheckApprover(const Ticket& message, const Proposal& proposal, const std::string& actor,
                     std::string_view override_reason) {
  if (!proposal.action) return {};
  if (std::ranges::count(proposal.approvers, PersonOf(actor), PersonOf) > 0) {
    return Fail(Code::kConflict, "this {} needs a second person; you have approved it already",
                proposal.name());
  }
  if (proposal.action->needs_verified_sender && !message.headers.verified &&
      proposal.override_reason.empty() && override_reason.empty()) {
    return Fail(Code::kConflict,
                "a {} needs a verified sender, and {} is not verified. If you know the request to "
                "be genuine, say how with --override",
                proposal.name(), message.headers.requester);
  }
  return {};
}

// `states` is a list in SQL. What `own_message` merely proposes does not count.
Status CheckOnce(Transaction& tx, const VettedAction& action, const char* states,
                 const std::string& own_message, const std::string& own_proposal) {
  if (action.once_key.empty()) return {};
  tx.Lock("effect", action.once_key);
  if (tx.First("SELECT 1 FROM erased_effects WHERE digest = ?1", {Sha256Hex(action.once_key)})) {
    return Fail(Code::kConflict,
                "a message that was erased, or lost in a restore, had a {} for the same thing",
                action.call.name);
  }
  std::optional<Row> rival = tx.First(
      fmt::format("SELECT message_id, state FROM proposals WHERE once_key = ?1 AND "
                  "once_key <> '' AND state IN ({})"
                  " AND alternative = 1 AND id <> ?3 AND (message_id <> ?2 OR state = 'done')",
                  states),
      {action.once_key, own_message, own_proposal});
  if (!rival) return {};
  return Fail(Code::kConflict, "message {} has a {} for the same thing, which is {}",
              rival->Text("message_id").substr(0, 8), action.call.name, rival->Text("state"));
}

// An action is planned at once, and a reply when the actions are done.
Status MarkApproved(Transaction& tx, const Ticket& message, const Proposal& proposal) {
  SetProposalState(tx, proposal.id, ProposalState::kApproved);
  if (proposal.action)
    return CheckOnce(tx, *proposal.action, "'approved', 'executing', 'unknown', 'done'", {},
                     proposal.id);
  tx.Run("UPDATE outbox SET due_at = NULL WHERE id = ?1", {proposal.id});
  ReleaseReply(tx, message.id);
  return {};
}

Status RejectOne(Transaction& tx, const Ticket& message, const Proposal& proposal) {
  if (IsUnknown(proposal)) return MayHaveHappened(message, proposal);
  if (proposal.state == ProposalState::kDone || proposal.state == ProposalState::kRejected) {
    return Fail(Code::kConflict, "the {} for {} is already {}", proposal.name(), message.id,
                Name(proposal.state));
  }
  SetProposalState(tx, proposal.id, ProposalState::kRejected);
  // The reply may announce the action, so it comes back before a person.
  if (proposal.action && message.reply && message.reply->state == ProposalState::kApproved) {
    SetProposalState(tx, message.reply->id, ProposalState::kPending);
  }
  return {};
}

void RejectAll(Transaction& tx, const Ticket& message) {
  // With no report to come, the gate would call the mail unchecked and might let it in.
  tx.Run("DELETE FROM jobs WHERE id = ?1 AND kind <> 'gate'", {message.id});
  tx.Run("UPDATE messages SET resolution = 'rejected' WHERE id = ?1", {message.id});
  VoidAlternatives(tx, message);
  for (const Proposal& proposal : message.proposals()) {
    // What has happened, or may have, stays on record as such.
    if (proposal.state != ProposalState::kDone && !IsUnknown(proposal)) {
      SetProposalState(tx, proposal.id, ProposalState::kRejected);
    }
  }
}

}  // namespace

Status Jobs::CheckNotProposedElsewhere(const VettedAction& action, const std::string& id) {
  return database_->Read([&](Transaction& tx) {
    return CheckOnce(tx, action, "'pending', 'approved', 'executing', 'unknown', 'done'", id, {});
  });
}

Result<Ticket> Queue::Approve(const std::string& id, std::int64_t seen, const std::string& actor,
                              std::string_view proposal, std::string_view override_reason) {
  return database_->Write([&](Transaction& tx) -> Result<Ticket> {
    ASSIGN_OR_RETURN(const Ticket message, LoadUndecided(tx, id, seen));
    RETURN_IF_ERROR(CheckTriageIsOver(message));
    if (ProposalsOfNow(message).empty()) {
      return Fail(Code::kConflict, "{} has no draft; write one with `mailcell edit`", id);
    }
    if (proposal.empty() && !message.reply) {
      return Fail(Code::kUsage, "an action must be named: --proposal {}",
                  message.actions.front().name());
    }
    ASSIGN_OR_RETURN(const Proposal chosen, Choose(message, ProposalsOfNow(message), proposal));
    RETURN_IF_ERROR(CheckApprovable(message, chosen));
    const std::string reason(chosen.action ? Trim(override_reason) : "");
    RETURN_IF_ERROR(CheckApprover(message, chosen, actor, reason));
    VoidAlternatives(tx, message);
    RecordDecision(tx, message, &chosen, "approve", actor, reason);
    std::map<std::string, std::string> detail = Describe(chosen);
    detail["override"] = reason;
    if (!message.alternatives.empty())
      detail["alternatives_voided"] = std::to_string(message.alternatives.size());
    const bool enough =
        !chosen.action || std::ssize(chosen.approvers) + 1 >= chosen.action->approvals_needed;
    AppendAudit(tx, id, enough ? "approved" : "approved_by_one", actor, detail);
    if (!enough) return Conclude(tx, id);
    const std::string header_id = fmt::format("{}{}{}{}>", kOwnIdPrefix, NewId(), NewId(),
                                              chosen.from.substr(chosen.from.rfind('@')));
    tx.Run("INSERT INTO outbox (id, header_id) VALUES (?1, ?2)", {chosen.id, header_id});
    RETURN_IF_ERROR(MarkApproved(tx, message, chosen));
    return Conclude(tx, id);
  });
}

Result<Ticket> Queue::Reject(const std::string& id, std::int64_t seen, std::string_view reason,
                             const std::string& actor, std::string_view proposal) {
  return database_->Write([&](Transaction& tx) -> Result<Ticket> {
    ASSIGN_OR_RETURN(const Ticket message, LoadUndecided(tx, id, seen));
    RETURN_IF_ERROR(CheckNothingRuns(message));
    std::optional<Proposal> chosen;
    if (proposal.empty()) {
      RejectAll(tx, message);
    } else {
      RETURN_IF_ERROR(CheckTriageIsOver(message));
      ASSIGN_OR_RETURN(chosen, Choose(message, ProposalsOfNow(message), proposal));
      RETURN_IF_ERROR(RejectOne(tx, message, *chosen));
    }
    RecordDecision(tx, message, chosen ? &*chosen : nullptr, "reject", actor, reason);
    AppendAudit(tx, id, "rejected", actor,
                {{"revision", std::to_string(seen)},
                 {"proposal", chosen ? chosen->name() : ""},
                 {"reason", std::string(reason)}});
    return Conclude(tx, id);
  });
}

Result<Ticket> Queue::Retry(const std::string& id, IfUnknown if_unknown, const std::string& actor,
                            std::string_view proposal) {
  return database_->Write([&](Transaction& tx) -> Result<Ticket> {
    ASSIGN_OR_RETURN(const Ticket message, LoadMessage(tx, id));
    const bool failed = message.state == MessageState::kFailed;
    const bool deferred = message.state == MessageState::kSpooled && !message.problem.empty();
    if ((failed || deferred) &&
        tx.First(
            "UPDATE jobs SET attempts = 0, due_at = ?2, queued_at = ?2 WHERE id = ?1 RETURNING id",
            {id, tx.now()})) {
      tx.Wake(Work::kTriage);
      RecordDecision(tx, message, nullptr, "retry", actor);
      AppendAudit(tx, id, "retried", actor, {{"step", "triage"}});
      return Conclude(tx, id);
    }
    const std::vector<Proposal> stuck = ProposalsWhere(message, CanBeRetried);
    const bool open = failed || message.state == MessageState::kApproved ||
                      message.state == MessageState::kPending;
    if (stuck.empty() || !open) {
      return Fail(Code::kConflict, "{} is {}, so there is nothing to retry", id,
                  Name(message.state));
    }
    ASSIGN_OR_RETURN(const Proposal chosen, Choose(message, stuck, proposal));
    if (IsUnknown(chosen) && if_unknown == IfUnknown::kRefuse)
      return MayHaveHappened(message, chosen);
    tx.Run("UPDATE outbox SET attempts = 0 WHERE id = ?1", {chosen.id});
    RETURN_IF_ERROR(MarkApproved(tx, message, chosen));
    RecordDecision(tx, message, &chosen, "retry", actor);
    AppendAudit(tx, id, "retried", actor, {{"step", chosen.action ? chosen.name() : "send"}});
    return Conclude(tx, id);
  });
}

Result<Ticket> Queue::Confirm(const std::string& id, const std::string& actor,
                              std::string_view proposal) {
  return database_->Write([&](Transaction& tx) -> Result<Ticket> {
    ASSIGN_OR_RETURN(const Ticket message, LoadMessage(tx, id));
    const std::vector<Proposal> unknown = ProposalsWhere(message, IsUnknown);
    if (unknown.empty()) return Fail(Code::kConflict, "no outcome of {} is unknown", id);
    ASSIGN_OR_RETURN(const Proposal chosen, Choose(message, unknown, proposal));
    SetProposalState(tx, chosen.id, ProposalState::kDone);
    ReleaseReply(tx, id);
    RecordDecision(tx, message, &chosen, "confirm", actor);
    AppendAudit(tx, id, "confirmed", actor, Describe(chosen));
    return Conclude(tx, id);
  });
}

}  // namespace mailcell::storage::inline queue
