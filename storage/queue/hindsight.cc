#include "storage/queue/hindsight.h"

#include <algorithm>

#include "base/crypto.h"
#include "storage/queue/erasure_steps.h"
#include "storage/queue/steps.h"

namespace mailcell::storage::inline queue {
namespace {

// `which` is a condition on the messages `m`.
std::vector<Fact> FactsWhere(Transaction& tx, std::string_view which, const std::string& id) {
  std::vector<Fact> facts;
  for (Row& row : tx.Run(
           fmt::format(
               "SELECT CASE WHEN open = 1 THEN 'attempted' ELSE 'answered' END AS kind,"
               " m.id AS message_id, mailbox, fingerprint, p.id AS proposal_id,"
               " once_key AS once_digest FROM messages m JOIN proposals p ON p.message_id = m.id"
               " WHERE {0} AND p.state IN ('executing', 'done', 'unknown')"
               " UNION ALL SELECT CASE WHEN open = 1 THEN 'attempted' ELSE 'answered' END, m.id,"
               " mailbox, fingerprint, '', '' FROM messages m JOIN audit a ON a.message_id = m.id"
               " WHERE {0} AND event = 'answered_elsewhere'"
               " UNION ALL SELECT 'erased', id, mailbox, fingerprint, '', '' FROM erased_messages m"
               " WHERE {0}",
               which),
           {id})) {
    std::string& key = facts.emplace_back(FactIn(row)).once_digest;
    if (!key.empty()) key = Sha256Hex(key);
  }
  return facts;
}

bool KnowsOfErasure(Transaction& tx, const Fact& fact) {
  return tx.First("SELECT 1 FROM erased_messages WHERE id = ?1", {fact.message_id}).has_value();
}

bool KnowsOutcome(Transaction& tx, const Fact& fact) {
  if (KnowsOfErasure(tx, fact)) return true;
  return fact.proposal_id.empty()
             ? tx.First(
                     "SELECT 1 FROM audit WHERE message_id = ?1 AND event = 'answered_elsewhere'",
                     {fact.message_id})
                   .has_value()
             : tx.First("SELECT 1 FROM proposals WHERE id = ?1 AND state = 'done'",
                        {fact.proposal_id})
                   .has_value();
}

// An import gives the mail another id. Empty if it is not there.
std::string MessageOf(Transaction& tx, const Fact& fact) {
  std::optional<Row> row = tx.First(
      "SELECT id FROM messages WHERE id = ?1 OR (fingerprint = ?2 AND mailbox = ?3)"
      " ORDER BY id = ?1 DESC LIMIT 1",
      {fact.message_id, fact.fingerprint, fact.mailbox});
  return row ? row->Text("id") : "";
}

void WithdrawFor(Transaction& tx, const std::string& id, Fact::Kind kind) {
  const Result<QueueRow> message = LoadMessage(tx, id);
  if (!message.ok() || IsFinished(message->state)) return;
  const std::vector<Proposal> proposals = message->proposals();
  const bool in_doubt = std::ranges::any_of(proposals, [](const Proposal& one) {
    return one.state == ProposalState::kUnknown || one.state == ProposalState::kExecuting;
  });
  const char* notice =
      kind == Fact::Kind::kAnswered
          ? "This was answered in the time that the queue lost when it was restored; do not send "
            "it again."
          : "A reply or an action for this may have been carried out in the time that the queue "
            "lost when it was restored, so its proposals are withdrawn.";
  if (kind == Fact::Kind::kAnswered && !in_doubt) {
    CloseMessage(tx, *message, notice, kService);
    return Settle(tx, id);
  }
  // It stays open, since something else may be left to do.
  VoidAlternatives(tx, *message);
  for (const Proposal& proposal : proposals) {
    if (proposal.waits() || proposal.state == ProposalState::kFailed)
      SetProposalState(tx, proposal.id, ProposalState::kVoid);
  }
  StopDrafting(tx, id);
  tx.Run("UPDATE jobs SET token = NULL WHERE id = ?1 AND kind = 'history'", {id});
  SetNotice(tx, id, notice);
  AppendAudit(tx, id, "withdrawn", kService, {});
  Settle(tx, id, message->problem);
}

}  // namespace

Fact FactIn(Row& row) {
  return {FromName<Fact::Kind>(row.Text("kind")).value_or(Fact::Kind::kAttempted),
          row.Text("message_id"),
          row.Text("mailbox"),
          row.Text("fingerprint"),
          row.Text("proposal_id"),
          row.Text("once_digest")};
}

std::vector<Fact> FactsAbout(Transaction& tx, const std::string& id) {
  return FactsWhere(tx, "m.id = ?1", id);
}

std::vector<Fact> AllFacts(Transaction& tx) {
  std::vector<Fact> facts = FactsWhere(tx, "?1 = ''", {});
  for (Row& row : tx.Run("SELECT *, '' AS once_digest FROM lost_effects"))
    facts.push_back(FactIn(row));
  for (Row& row : tx.Run("SELECT digest FROM erased_effects"))
    facts.push_back({.once_digest = row.Text("digest")});
  return facts;
}

void RecallEffect(Transaction& tx, const Fact& fact) {
  if (fact.kind == Fact::Kind::kErased || KnowsOutcome(tx, fact)) return;
  // One that is in doubt holds its key already, and a person may still have it run.
  if (!fact.once_digest.empty() &&
      !tx.First("SELECT 1 FROM proposals WHERE id = ?1 AND state = 'unknown'",
                {fact.proposal_id})) {
    tx.Run("INSERT INTO erased_effects (digest) VALUES (?1) ON CONFLICT DO NOTHING",
           {fact.once_digest});
  }
  if (fact.message_id.empty() ||
      !tx.First(
          "INSERT INTO lost_effects (message_id, proposal_id, kind, mailbox, fingerprint)"
          " VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO NOTHING RETURNING kind",
          {fact.message_id, fact.proposal_id, Name(fact.kind), fact.mailbox, fact.fingerprint}))
    return;
  WithdrawFor(tx, MessageOf(tx, fact), fact.kind);
}

bool IsForgottenErasure(Transaction& tx, const Fact& fact) {
  return fact.kind == Fact::Kind::kErased && !KnowsOfErasure(tx, fact);
}

bool RecallErasure(Transaction& tx, const Fact& fact) {
  if (!IsForgottenErasure(tx, fact)) return false;
  BeTheOnlyEraser(tx);
  const std::string id = MessageOf(tx, fact);
  if (!id.empty()) {
    tx.LockMessage(id);
    EraseMessage(tx, id, "restore", kService);
  }
  if (id != fact.message_id) {
    tx.Run("INSERT INTO erased_messages (id, mailbox, fingerprint) VALUES (?1, ?2, ?3)",
           {fact.message_id, fact.mailbox, fact.fingerprint});
    AppendAudit(tx, fact.message_id, "erased", kService, {{"reason", "restore"}});
  }
  return !id.empty();
}

void RecallEffectsOf(Transaction& tx, const std::string& id, const Arrival& arrival) {
  std::vector<Row> lost =
      tx.Run("SELECT kind FROM lost_effects WHERE fingerprint = ?1 AND mailbox = ?2",
             {arrival.fingerprint, arrival.mailbox});
  for (const std::string& stamp : arrival.stamps) {
    if (!lost.empty()) break;
    lost = tx.Run("SELECT kind FROM lost_effects WHERE message_id = ?1 AND mailbox = ?2",
                  {stamp, arrival.mailbox});
  }
  if (lost.empty()) return;
  const bool answered = std::ranges::any_of(
      lost, [](Row& row) { return row.Text("kind") == Name(Fact::Kind::kAnswered); });
  WithdrawFor(tx, id, answered ? Fact::Kind::kAnswered : Fact::Kind::kAttempted);
}

}  // namespace mailcell::storage::inline queue
