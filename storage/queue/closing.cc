// How a message leaves the queue without a reply from here, and how it comes back.
#include <algorithm>

#include "base/crypto.h"
#include "base/mapped.h"
#include "base/text.h"
#include "storage/queue/deciding.h"
#include "storage/queue/plan.h"
#include "storage/queue/spool.h"

namespace mailcell::storage::inline queue {
namespace {

bool HasNotRun(const Proposal& proposal) {
  return proposal.state != ProposalState::kDone && proposal.state != ProposalState::kUnknown &&
         proposal.state != ProposalState::kExecuting;
}

// An id alone grants nothing (G6): the answer must also go to that message's requester.
std::vector<Row> FindAnswered(Transaction& tx, const HeaderFacts& headers,
                              const std::vector<std::string>& recipients) {
  if (headers.references.empty()) return {};
  std::vector<Row> rows = tx.Run(
      "SELECT id, mailbox, reply_from, correspondent FROM messages WHERE id IN (SELECT id FROM "
      "messages WHERE header_id = ?1"
      " UNION ALL SELECT message_id FROM proposals JOIN outbox USING (id) WHERE header_id = ?1) "
      "ORDER BY seq",
      {headers.references.back()});
  std::erase_if(rows, [&](Row& row) {
    return std::ranges::none_of(recipients, [&](const std::string& one) {
      return ToLower(one) == row.Text("correspondent");
    });
  });
  return rows;
}

// Makes a finished message open, and proposes again what had not run.
Status ReopenMessage(Transaction& tx, const QueueRow& message, std::string_view actor) {
  tx.Run("UPDATE messages SET resolution = '', notice = '' WHERE id = ?1", {message.id});
  AppendAudit(tx, message.id, "reopened", actor, {});
  ASSIGN_OR_RETURN(std::vector<Proposal> last,
                   ProposalsOfRevision(tx, message.id, message.revision));
  // An unknown outcome must be settled before anything is proposed again (G8).
  if (std::ranges::count(last, ProposalState::kUnknown, &Proposal::state) > 0) return {};
  if (!message.triage && last.empty()) {
    QueueJob(tx, message.id, JobKind::kTriage);
    return {};
  }
  std::erase_if(last, [&](const Proposal& one) {
    return !HasNotRun(one) || message.state == MessageState::kDone;
  });
  BeginRevision(tx, message, last);
  return {};
}

}  // namespace

Status WithdrawDraft(Transaction& tx, const std::string& id, const std::string& colleague) {
  ASSIGN_OR_RETURN(const QueueRow message, LoadMessage(tx, id));
  if (IsFinished(message.state)) return {};
  const std::string notice = fmt::format("{} answered from their own mail program.", colleague);
  const auto is_open = [](const Proposal& action) {
    return action.state != ProposalState::kDone && action.state != ProposalState::kRejected;
  };
  const bool reply_stops = !message.reply || HasNotRun(*message.reply);
  if (reply_stops && std::ranges::none_of(message.actions, is_open)) {
    CloseMessage(tx, message, notice, kService);
  } else {
    VoidAlternatives(tx, message);
    // Whether an action is still wanted is for a person to say.
    if (reply_stops && message.reply)
      SetProposalState(tx, message.reply->id, ProposalState::kRejected);
    SetNotice(tx, id, notice);
  }
  Settle(tx, id);
  return {};
}

void StopDrafting(Transaction& tx, const std::string& id) {
  if (std::optional<Row> job = tx.First("SELECT kind, due_at FROM jobs WHERE id = ?1", {id})) {
    const std::optional<JobKind> next = PlanFor(KindOfJob(*job)).once_closed;
    if (next && !job->IsNull("due_at")) {
      tx.Run("UPDATE jobs SET kind = ?2 WHERE id = ?1", {id, Name(*next)});
    } else {
      tx.Run("DELETE FROM jobs WHERE id = ?1", {id});
    }
  }
}

void CloseMessage(Transaction& tx, const QueueRow& message, std::string_view notice,
                  std::string_view actor) {
  StopDrafting(tx, message.id);
  tx.Run("UPDATE messages SET resolution = 'closed', notice = ?2 WHERE id = ?1",
         {message.id, notice});
  for (const Proposal& proposal : message.proposals()) {
    if (!HasNotRun(proposal)) continue;
    NoteVoided(tx, message, proposal, actor);
    // A later reply must still not announce an action that was abandoned.
    const bool kept = proposal.action && proposal.abandoned();
    SetProposalState(tx, proposal.id, kept ? ProposalState::kRejected : ProposalState::kVoid);
  }
  VoidAlternatives(tx, message);
  AppendAudit(tx, message.id, "closed", actor, {{"reason", std::string(notice)}});
}

Result<std::vector<std::string>> ReopenBounced(Transaction& tx, const QueueRow& bounce,
                                               const Report& report) {
  std::vector<std::string> reopened;
  // Only someone who has the reply knows its Message-ID, and all that they can do is ask for a
  // look.
  for (const std::string& header_id : report.bounced) {
    const auto find = [&] {
      return tx.First(
          "SELECT id, message_id FROM proposals JOIN outbox USING (id)"
          " WHERE header_id = ?1 AND kind = 'reply' AND state IN ('done', 'unknown')",
          {header_id});
    };
    std::optional<Row> sent = find();
    if (!sent) continue;
    ASSIGN_OR_RETURN(QueueRow message, LoadMessage(tx, sent->Text("message_id")));
    if (!find()) continue;  // It was retried before we had the lock.

    const bool in_doubt = std::ranges::any_of(message.actions, [](const Proposal& action) {
      return action.state == ProposalState::kUnknown || action.state == ProposalState::kExecuting;
    });
    // As after a restore. A new revision would hide that (G8), so all is left to a person.
    if (!in_doubt && message.reply && message.reply->id == sent->Text("id")) {
      message.reply->state = ProposalState::kFailed;
      std::vector<Proposal> again = message.proposals();
      std::erase_if(again, [&](const Proposal& one) {
        return !HasNotRun(one) || one.revision != message.revision;
      });
      BeginRevision(tx, message, again);
    } else if (IsFinished(message.state)) {
      RETURN_IF_ERROR(ReopenMessage(tx, message, kService));
    }
    if (!in_doubt) SetProposalState(tx, sent->Text("id"), ProposalState::kVoid);
    // Not everyone who reads the one may use the other's mailbox.
    const auto name = [&](const QueueRow& one) {
      return message.mailbox == bounce.mailbox ? "message " + ShortId(one.id)
                                               : "a message in another mailbox";
    };
    tx.Run("UPDATE messages SET resolution = '', notice = ?2 WHERE id = ?1",
           {message.id, fmt::format("The reply bounced; {} says why.", name(bounce))});
    AppendAudit(tx, message.id, "bounced", kService,
                {{"message_id", header_id}, {"bounce", bounce.id}});
    Settle(tx, message.id);
    reopened.push_back(name(message));
  }
  return reopened;
}

Status Apply(const Deciding& now, const decision::Close& close) {
  now.Record("close", nullptr, close.reason);
  CloseMessage(now.tx, now.message, close.reason, now.actor.label());
  return {};
}

Status Apply(const Deciding& now, const decision::Reopen& /*reopen*/) {
  if (!IsFinished(now.message.state))
    return Fail(Code::kConflict, "{} is still open", now.message.id);
  now.Record("reopen");
  return ReopenMessage(now.tx, now.message, now.actor.label());
}

Result<std::vector<std::string>> Spool::AnsweredBy(const HeaderFacts& headers,
                                                   const std::vector<std::string>& recipients) {
  return database_->Read([&](Transaction& tx) -> Result<std::vector<std::string>> {
    std::vector<std::string> ids;
    for (Row& row : FindAnswered(tx, headers, recipients)) ids.push_back(row.Text("id"));
    return ids;
  });
}

Result<std::vector<Spooled>> Spool::AddAnswer(const Envelope& envelope, std::string_view raw,
                                              const HeaderFacts& headers,
                                              const std::vector<std::string>& recipients) {
  const std::string digest = Sha256Hex(raw);
  // The copy in a Sent folder differs from the one that was submitted, but not in its id.
  const std::string fingerprint =
      DigestOfParts({"answer", headers.message_id.empty() ? digest : headers.message_id});
  return database_->Write([&](Transaction& tx) -> Result<std::vector<Spooled>> {
    tx.Lock("mail", fingerprint);
    std::map<std::string, Spooled> by_mailbox;
    for (Row& answered : FindAnswered(tx, headers, recipients)) {
      const std::string& mailbox = answered.Text("mailbox");
      if (!by_mailbox.contains(mailbox)) {
        std::optional<Row> known = tx.First(
            "SELECT id FROM messages WHERE mailbox = ?1 AND (fingerprint = ?2 OR (ours = 1 AND "
            "header_id = ?3 AND ?3 <> ''))",
            {mailbox, fingerprint, headers.message_id});
        const Arrival arrival{.mailbox = mailbox,
                              .recipients = recipients,
                              .reply_from = answered.Text("reply_from"),
                              .fingerprint = fingerprint,
                              .headers = headers,
                              .history = true,
                              .answered = answered.Text("correspondent")};
        by_mailbox[mailbox] = {
            known ? known->Text("id") : AddMessage(tx, envelope, raw, digest, arrival),
            known.has_value(), mailbox};
      }
      if (by_mailbox[mailbox].redelivery) continue;
      tx.LockMessage(answered.Text("id"));
      AppendAudit(tx, answered.Text("id"), "answered_elsewhere", kService,
                  {{"by", headers.from_address}});
      RETURN_IF_ERROR(WithdrawDraft(tx, answered.Text("id"), headers.from_address));
    }
    return Mapped(by_mailbox, [](const auto& one) { return one.second; });
  });
}

}  // namespace mailcell::storage::inline queue
