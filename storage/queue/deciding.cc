#include "storage/queue/deciding.h"

namespace mailcell::storage::inline queue {

Result<Ticket> LoadUndecided(Transaction& tx, const std::string& id, std::int64_t seen) {
  ASSIGN_OR_RETURN(Ticket message, LoadMessage(tx, id));
  if (message.state == MessageState::kRejected || message.state == MessageState::kClosed) {
    return Fail(Code::kConflict, "{} was {}; `mailcell reopen` brings it back", id,
                Name(message.state));
  }
  if (message.state == MessageState::kDone) {
    const bool sent = message.reply && message.reply->state == ProposalState::kDone;
    return sent ? Fail(Code::kConflict,
                       "the reply to {} has already been sent; `mailcell edit --follow-up` writes "
                       "another",
                       id)
                : Fail(Code::kConflict, "{} is done", id);
  }
  if (message.revision != seen) {
    return Fail(Code::kConflict, "{} is at revision {}, not {}; read it again with `mailcell show`",
                id, message.revision, seen);
  }
  return message;
}

Status CheckTriageIsOver(const Ticket& message) {
  if (message.state != MessageState::kSpooled && message.state != MessageState::kTriaging)
    return {};
  return message.triage ? Fail(Code::kConflict, "{} is being drafted again", message.id)
                        : Fail(Code::kConflict, "{} has not been triaged yet", message.id);
}

Status CheckNothingRuns(const Ticket& message) {
  for (const Proposal& proposal : message.proposals()) {
    if (proposal.state != ProposalState::kExecuting) continue;
    return proposal.action
               ? Fail(Code::kConflict, "the {} for {} is running", proposal.name(), message.id)
               : Fail(Code::kConflict, "the reply to {} is being sent", message.id);
  }
  return {};
}

Error MayHaveHappened(const Ticket& message, const Proposal& proposal) {
  const std::string doubt =
      proposal.action
          ? fmt::format("the {} for {} may have happened. Find out", proposal.name(), message.id)
          : fmt::format("the reply to {} may have been sent. Look in the mail log", message.id);
  return Fail(Code::kConflict,
              "{}; then `mailcell confirm` if so, or `mailcell retry --send-again` if not", doubt);
}

Status CheckNothingUnknown(const Ticket& message) {
  for (const Proposal& proposal : message.proposals()) {
    if (proposal.state == ProposalState::kUnknown) return MayHaveHappened(message, proposal);
  }
  return {};
}

std::string NamesOfFiles(const std::vector<ReplyFile>& files) {
  std::vector<std::string> names;
  names.reserve(files.size());
  for (const ReplyFile& file : files)
    names.push_back(fmt::format("{} ({})", file.name, file.sha256.substr(0, 16)));
  return Join(names, ", ");
}

void RecordDecision(Transaction& tx, const Ticket& message, const Proposal* proposal,
                    std::string_view decision, const std::string& actor, std::string_view reason) {
  tx.Run(
      "INSERT INTO decisions (message_id, proposal_id, revision, decision, actor, reason,"
      " decided_at) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
      {message.id, proposal != nullptr ? SqlValue(proposal->id) : SqlValue(nullptr),
       message.revision, decision, actor, reason, tx.now()});
}

Result<Ticket> LoadRevisable(Transaction& tx, const std::string& id, std::int64_t seen) {
  ASSIGN_OR_RETURN(Ticket message, LoadUndecided(tx, id, seen));
  RETURN_IF_ERROR(CheckNothingRuns(message));
  RETURN_IF_ERROR(CheckTriageIsOver(message));
  RETURN_IF_ERROR(CheckNothingUnknown(message));
  return message;
}

}  // namespace mailcell::storage::inline queue
