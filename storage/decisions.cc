#include "base/crypto.h"
#include "base/mail/subject.h"
#include "base/text.h"
#include "storage/steps.h"
#include "storage/store.h"

namespace mailcell {
namespace {

bool ReplyIs(const Message& message, ProposalState state) {
  return message.reply && message.reply->state == state;
}

// Loads a message that is still open to a decision on the revision `seen`.
Result<Message> LoadUndecided(Transaction& tx, const std::string& id, std::int64_t seen) {
  ASSIGN_OR_RETURN(Message message, LoadMessage(tx, id));
  if (message.state == MessageState::kRejected) return Fail(Code::kConflict, "{} was rejected", id);
  if (message.state == MessageState::kDone) {
    return Fail(Code::kConflict, "the reply to {} has already been sent", id);
  }
  if (ReplyIs(message, ProposalState::kExecuting)) {
    return Fail(Code::kConflict, "the reply to {} is being sent", id);
  }
  if (message.revision != seen) {
    return Fail(Code::kConflict, "{} is at revision {}, not {}; read it again with `mailcell show`",
                id, message.revision, seen);
  }
  return message;
}

Status CheckTriageIsOver(const Message& message) {
  if (message.state != MessageState::kSpooled && message.state != MessageState::kTriaging)
    return {};
  return Fail(Code::kConflict, "{} has not been triaged yet", message.id);
}

Error MayHaveBeenSent(const Message& message) {
  return Fail(Code::kConflict,
              "the reply to {} may have been sent. Look in the mail log; then `mailcell retry "
              "--send-again` if it was not, or `mailcell reject` if it was",
              message.id);
}

Result<Message> LoadEditable(Transaction& tx, const std::string& id, std::int64_t seen) {
  ASSIGN_OR_RETURN(Message message, LoadUndecided(tx, id, seen));
  RETURN_IF_ERROR(CheckTriageIsOver(message));
  if (ReplyIs(message, ProposalState::kUnknown)) return MayHaveBeenSent(message);
  if (message.heading.requester.empty()) {
    return Fail(Code::kConflict, "{} has no address that a reply could go to", id);
  }
  return message;
}

void RecordDecision(Transaction& tx, const Message& message, std::string_view decision,
                    const std::string& actor, std::string_view reason = {}) {
  tx.Run(
      "INSERT INTO decisions (message_id, proposal_id, revision, decision, actor, reason,"
      " decided_at) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
      {message.id, message.reply ? SqlValue(message.reply->id) : SqlValue(nullptr),
       message.revision, decision, actor, reason, tx.now()});
}

Result<Message> Conclude(Transaction& tx, const std::string& id) {
  Settle(tx, id);
  return LoadMessage(tx, id);
}

}  // namespace

std::int64_t BeginRevision(Transaction& tx, const Message& message, std::string_view body,
                           std::string_view author) {
  const std::int64_t revision = message.revision + 1;
  tx.Run("UPDATE messages SET revision = ?2 WHERE id = ?1", {message.id, revision});
  if (message.reply) SetProposalState(tx, message.reply->id, ProposalState::kVoid);
  if (!body.empty()) {
    tx.Run(
        "INSERT INTO proposals (id, message_id, revision, kind, author, created_at, state, sender,"
        " recipient, subject, body) VALUES (?1, ?2, ?3, 'reply', ?4, ?5, 'pending', ?6, ?7, ?8, "
        "?9)",
        {NewId(), message.id, revision, author, tx.now(), message.reply_from,
         message.heading.requester, ReplySubject(message.heading.subject), body});
  }
  return revision;
}

Result<Message> Store::Edit(const std::string& id, std::int64_t seen, std::string_view body,
                            const std::string& actor) {
  if (Trim(body).empty()) {
    return Fail(Code::kMalformed, "the reply is empty; to send nothing, use `mailcell reject`");
  }
  return database_->Write([&](Transaction& tx) -> Result<Message> {
    ASSIGN_OR_RETURN(const Message message, LoadEditable(tx, id, seen));
    tx.Run("DELETE FROM jobs WHERE id = ?1", {id});  // A person has done what triage could not.
    const std::int64_t revision = BeginRevision(tx, message, body, actor);
    AppendAudit(tx, id, "edited", actor,
                {{"revision", std::to_string(revision)}, {"body_sha256", Sha256Hex(body)}});
    return Conclude(tx, id);
  });
}

Status Store::CheckEditable(const std::string& id, std::int64_t seen) {
  RETURN_IF_ERROR(database_->Read([&](Transaction& tx) { return LoadEditable(tx, id, seen); }));
  return {};
}

Result<Message> Store::Approve(const std::string& id, std::int64_t seen, const std::string& actor) {
  return database_->Write([&](Transaction& tx) -> Result<Message> {
    ASSIGN_OR_RETURN(const Message message, LoadUndecided(tx, id, seen));
    RETURN_IF_ERROR(CheckTriageIsOver(message));
    if (!message.reply) {
      return Fail(Code::kConflict, "{} has no draft; write one with `mailcell edit`", id);
    }
    const Proposal& reply = *message.reply;
    if (reply.state != ProposalState::kPending) {
      return Fail(Code::kConflict, "{} was already approved by {}", id, reply.approved_by);
    }
    RecordDecision(tx, message, "approve", actor);
    const std::string header_id = fmt::format("<mailcell.{}{}{}>", NewId(), NewId(),
                                              reply.from.substr(reply.from.rfind('@')));
    tx.Run("INSERT INTO outbox (id, header_id) VALUES (?1, ?2)", {reply.id, header_id});
    SetProposalState(tx, reply.id, ProposalState::kApproved);
    AppendAudit(tx, id, "approved", actor,
                {{"revision", std::to_string(seen)},
                 {"to", reply.to},
                 {"body_sha256", Sha256Hex(reply.body)}});
    return Conclude(tx, id);
  });
}

Result<Message> Store::Reject(const std::string& id, std::int64_t seen, std::string_view reason,
                              const std::string& actor) {
  return database_->Write([&](Transaction& tx) -> Result<Message> {
    ASSIGN_OR_RETURN(const Message message, LoadUndecided(tx, id, seen));
    tx.Run("DELETE FROM jobs WHERE id = ?1", {id});
    // A reply that may have gone out stays on record as such.
    if (message.reply && !ReplyIs(message, ProposalState::kUnknown)) {
      SetProposalState(tx, message.reply->id, ProposalState::kRejected);
    }
    RecordDecision(tx, message, "reject", actor, reason);
    AppendAudit(tx, id, "rejected", actor,
                {{"revision", std::to_string(seen)}, {"reason", std::string(reason)}});
    return Conclude(tx, id);
  });
}

Result<Message> Store::Retry(const std::string& id, IfUnknown if_unknown,
                             const std::string& actor) {
  return database_->Write([&](Transaction& tx) -> Result<Message> {
    ASSIGN_OR_RETURN(const Message message, LoadMessage(tx, id));
    const bool deferred =
        (message.state == MessageState::kSpooled || ReplyIs(message, ProposalState::kApproved)) &&
        !message.problem.empty();
    if (message.state != MessageState::kFailed && !deferred) {
      return Fail(Code::kConflict, "{} is {}, so there is nothing to retry", id,
                  Name(message.state));
    }
    if (ReplyIs(message, ProposalState::kUnknown) && if_unknown == IfUnknown::kRefuse) {
      return MayHaveBeenSent(message);
    }
    if (message.reply) {
      tx.Run("UPDATE outbox SET attempts = 0 WHERE id = ?1", {message.reply->id});
      SetProposalState(tx, message.reply->id, ProposalState::kApproved);
    } else {
      tx.Run("UPDATE jobs SET attempts = 0, due_at = ?2 WHERE id = ?1", {id, tx.now()});
      tx.Wake(Work::kTriage);
    }
    RecordDecision(tx, message, "retry", actor);
    AppendAudit(tx, id, "retried", actor, {{"step", message.reply ? "send" : "triage"}});
    return Conclude(tx, id);
  });
}

}  // namespace mailcell
