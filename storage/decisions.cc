// A person's yes or no to what is proposed.
#include <algorithm>

#include "base/crypto.h"
#include "base/text.h"
#include "storage/deciding.h"
#include "storage/store.h"

namespace mailcell {
namespace {

// The one of `candidates` that `choice` names.
Result<Proposal> Choose(const Message& message, std::vector<Proposal> candidates,
                        std::string_view choice) {
  std::erase_if(candidates, [&](const Proposal& proposal) {
    return proposal.name() != choice && !proposal.id.starts_with(choice);
  });
  if (candidates.size() == 1) return candidates.front();
  if (candidates.empty()) {
    return Fail(Code::kNotFound, "revision {} of {} has no proposal {}", message.revision,
                message.id, choice);
  }
  std::vector<std::string> names;
  names.reserve(candidates.size());
  for (const Proposal& one : candidates)
    names.push_back(fmt::format("{} ({})", one.id.substr(0, 8), one.name()));
  return Fail(Code::kUsage, "say which with --proposal: {}", Join(names, ", "));
}

std::vector<Proposal> ProposalsWhere(const Message& message, bool (*wanted)(const Proposal&)) {
  std::vector<Proposal> proposals = message.proposals();
  std::erase_if(proposals, std::not_fn(wanted));
  return proposals;
}

bool IsUnknown(const Proposal& proposal) { return proposal.state == ProposalState::kUnknown; }

bool CanBeRetried(const Proposal& proposal) {
  const bool deferred = proposal.state == ProposalState::kApproved && !proposal.outcome.empty();
  return deferred || proposal.state == ProposalState::kFailed || IsUnknown(proposal);
}

Status CheckApprovable(const Message& message, const Proposal& proposal) {
  if (proposal.state == ProposalState::kRejected) {
    return Fail(Code::kConflict, "the {} for {} was rejected", proposal.name(), message.id);
  }
  if (proposal.state != ProposalState::kPending) {
    return Fail(Code::kConflict, "{} was already approved by {}", message.id, proposal.approved_by);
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
    detail["action"] = ToText(*proposal.action);
  } else {
    detail["body_sha256"] = Sha256Hex(proposal.body);
  }
  return detail;
}

// An action is planned at once, and a reply when the actions are done.
void MarkApproved(Transaction& tx, const Message& message, const Proposal& proposal) {
  SetProposalState(tx, proposal.id, ProposalState::kApproved);
  if (proposal.action) return;
  tx.Run("UPDATE outbox SET due_at = NULL WHERE id = ?1", {proposal.id});
  ReleaseReply(tx, message.id);
}

Status RejectOne(Transaction& tx, const Message& message, const Proposal& proposal) {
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

void RejectAll(Transaction& tx, const Message& message) {
  tx.Run("DELETE FROM jobs WHERE id = ?1", {message.id});
  tx.Run("UPDATE messages SET resolution = 'rejected' WHERE id = ?1", {message.id});
  for (const Proposal& proposal : message.proposals()) {
    // What has happened, or may have, stays on record as such.
    if (proposal.state != ProposalState::kDone && !IsUnknown(proposal)) {
      SetProposalState(tx, proposal.id, ProposalState::kRejected);
    }
  }
}

}  // namespace

Result<Message> Store::Approve(const std::string& id, std::int64_t seen, const std::string& actor,
                               std::string_view proposal) {
  return database_->Write([&](Transaction& tx) -> Result<Message> {
    ASSIGN_OR_RETURN(const Message message, LoadUndecided(tx, id, seen));
    RETURN_IF_ERROR(CheckTriageIsOver(message));
    if (message.proposals().empty()) {
      return Fail(Code::kConflict, "{} has no draft; write one with `mailcell edit`", id);
    }
    if (proposal.empty() && !message.reply) {
      return Fail(Code::kUsage, "an action must be named: --proposal {}",
                  message.actions.front().name());
    }
    ASSIGN_OR_RETURN(const Proposal chosen, Choose(message, message.proposals(), proposal));
    RETURN_IF_ERROR(CheckApprovable(message, chosen));
    RecordDecision(tx, message, &chosen, "approve", actor);
    const std::string header_id = fmt::format("<mailcell.{}{}{}>", NewId(), NewId(),
                                              chosen.from.substr(chosen.from.rfind('@')));
    tx.Run("INSERT INTO outbox (id, header_id) VALUES (?1, ?2)", {chosen.id, header_id});
    MarkApproved(tx, message, chosen);
    AppendAudit(tx, id, "approved", actor, Describe(chosen));
    return Conclude(tx, id);
  });
}

Result<Message> Store::Reject(const std::string& id, std::int64_t seen, std::string_view reason,
                              const std::string& actor, std::string_view proposal) {
  return database_->Write([&](Transaction& tx) -> Result<Message> {
    ASSIGN_OR_RETURN(const Message message, LoadUndecided(tx, id, seen));
    RETURN_IF_ERROR(CheckNothingRuns(message));
    std::optional<Proposal> chosen;
    if (proposal.empty()) {
      RejectAll(tx, message);
    } else {
      RETURN_IF_ERROR(CheckTriageIsOver(message));
      ASSIGN_OR_RETURN(chosen, Choose(message, message.proposals(), proposal));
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

Result<Message> Store::Retry(const std::string& id, IfUnknown if_unknown, const std::string& actor,
                             std::string_view proposal) {
  return database_->Write([&](Transaction& tx) -> Result<Message> {
    ASSIGN_OR_RETURN(const Message message, LoadMessage(tx, id));
    const bool failed = message.state == MessageState::kFailed;
    const bool deferred = message.state == MessageState::kSpooled && !message.problem.empty();
    if ((failed || deferred) &&
        tx.First("UPDATE jobs SET attempts = 0, due_at = ?2 WHERE id = ?1 RETURNING id",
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
    MarkApproved(tx, message, chosen);
    RecordDecision(tx, message, &chosen, "retry", actor);
    AppendAudit(tx, id, "retried", actor, {{"step", chosen.action ? chosen.name() : "send"}});
    return Conclude(tx, id);
  });
}

Result<Message> Store::Confirm(const std::string& id, const std::string& actor,
                               std::string_view proposal) {
  return database_->Write([&](Transaction& tx) -> Result<Message> {
    ASSIGN_OR_RETURN(const Message message, LoadMessage(tx, id));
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

}  // namespace mailcell
