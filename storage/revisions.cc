// All that replaces a message's proposals with new ones.
#include <algorithm>

#include "base/crypto.h"
#include "base/mail/subject.h"
#include "base/record_json.h"
#include "base/text.h"
#include "storage/deciding.h"
#include "storage/store.h"

namespace mailcell {
namespace {

Result<Message> LoadEditable(Transaction& tx, const std::string& id, std::int64_t seen) {
  ASSIGN_OR_RETURN(Message message, LoadUndecided(tx, id, seen));
  RETURN_IF_ERROR(CheckNothingRuns(message));
  RETURN_IF_ERROR(CheckTriageIsOver(message));
  for (const Proposal& proposal : message.proposals()) {
    if (proposal.state == ProposalState::kUnknown) return MayHaveHappened(message, proposal);
  }
  if (message.heading.requester.empty()) {
    return Fail(Code::kConflict, "{} has no address that a reply could go to", id);
  }
  return message;
}

// Whoever rewrites a reply has seen which actions were rejected or failed, so those are dropped.
std::vector<ProposedAction> ActionsToCarry(const Message& message) {
  std::vector<ProposedAction> carried;
  for (const Proposal& action : message.actions) {
    if (action.state == ProposalState::kPending || action.state == ProposalState::kApproved) {
      carried.push_back({*action.action, action.author});
    }
  }
  return carried;
}

bool AnyIs(const Message& message, ProposalState state) {
  return std::ranges::count(message.proposals(), state, &Proposal::state) > 0;
}

void QueueRedraft(Transaction& tx, const Message& message, std::string_view hint) {
  // Nothing may go out meanwhile, and the old draft is kept in case no new one comes.
  if (AnyIs(message, ProposalState::kApproved)) {
    const Proposal reply = message.reply.value_or(Proposal());
    BeginRevision(tx, message, reply.body, reply.author, ActionsToCarry(message));
  }
  const bool has_report = message.cell.has_value();
  QueueJob(tx, message.id, has_report ? JobKind::kRedraft : JobKind::kTriage, hint);
}

bool IsUntouchedWorkOfAModel(const Message& message) {
  return message.state == MessageState::kPending && message.heading.WantsDraft() &&
         std::ranges::all_of(message.proposals(), [&](const Proposal& proposal) {
           return proposal.state == ProposalState::kPending &&
                  proposal.author == message.triaged_by;
         });
}

}  // namespace

std::int64_t BeginRevision(Transaction& tx, const Message& message, std::string_view body,
                           std::string_view author, const std::vector<ProposedAction>& actions) {
  const std::int64_t revision = message.revision + 1;
  tx.Run("UPDATE messages SET revision = ?2 WHERE id = ?1", {message.id, revision});
  std::vector<Call> done;
  for (const Proposal& old : message.proposals()) {
    if (old.state != ProposalState::kDone) {
      SetProposalState(tx, old.id, ProposalState::kVoid);
    } else if (old.action) {
      done.push_back(*old.action);
    }
  }
  std::int64_t position = 0;
  for (const ProposedAction& action : actions) {
    if (std::ranges::count(done, action.call) > 0) continue;
    tx.Run(
        "INSERT INTO proposals (id, message_id, revision, kind, author, created_at, state, sender,"
        " recipient, subject, body, call, position)"
        " VALUES (?1, ?2, ?3, 'action', ?4, ?5, 'pending', ?6, ?7, '', '', ?8, ?9)",
        {NewId(), message.id, revision, action.author, tx.now(), message.reply_from,
         message.heading.requester, EncodeRecord(action.call), position++});
  }
  if (!body.empty()) {
    tx.Run(
        "INSERT INTO proposals (id, message_id, revision, kind, author, created_at, state, sender,"
        " recipient, subject, body)"
        " VALUES (?1, ?2, ?3, 'reply', ?4, ?5, 'pending', ?6, ?7, ?8, ?9)",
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
    const std::int64_t revision = BeginRevision(tx, message, body, actor, ActionsToCarry(message));
    AppendAudit(tx, id, "edited", actor,
                {{"revision", std::to_string(revision)}, {"body_sha256", Sha256Hex(body)}});
    return Conclude(tx, id);
  });
}

Status Store::CheckEditable(const std::string& id, std::int64_t seen) {
  RETURN_IF_ERROR(database_->Read([&](Transaction& tx) { return LoadEditable(tx, id, seen); }));
  return {};
}

Result<Message> Store::Redraft(const std::string& id, std::int64_t seen, std::string_view hint,
                               const std::string& actor) {
  return database_->Write([&](Transaction& tx) -> Result<Message> {
    ASSIGN_OR_RETURN(const Message message, LoadEditable(tx, id, seen));
    if (!message.heading.WantsDraft()) {
      return Fail(Code::kConflict,
                  "no model drafts for automatic mail such as {}; `mailcell edit` can", id);
    }
    QueueRedraft(tx, message, hint);
    AppendAudit(tx, id, "redraft_asked", actor, {{"hint", std::string(hint)}});
    return Conclude(tx, id);
  });
}

Result<Message> Store::Recategorise(const std::string& id, const std::string& category,
                                    const std::string& actor) {
  return database_->Write([&](Transaction& tx) -> Result<Message> {
    ASSIGN_OR_RETURN(const Message message, LoadMessage(tx, id));
    RETURN_IF_ERROR(CheckTriageIsOver(message));
    if (!message.triage) return Fail(Code::kConflict, "{} has no category to correct", id);
    tx.Run(
        "INSERT INTO corrections (message_id, category, actor, corrected_at) VALUES (?1, ?2, ?3, "
        "?4)"
        " ON CONFLICT (message_id) DO UPDATE SET category = ?2, actor = ?3, corrected_at = ?4",
        {id, category, actor, tx.now()});
    AppendAudit(tx, id, "recategorised", actor,
                {{"from", message.triage->category}, {"to", category}});
    const Triage& before = *message.triage;
    if ((before.category != category || before.unsure || before.spam != (category == "spam")) &&
        IsUntouchedWorkOfAModel(message)) {
      QueueRedraft(tx, message, {});
    }
    Settle(tx, id, message.problem);
    return LoadMessage(tx, id);
  });
}

}  // namespace mailcell
