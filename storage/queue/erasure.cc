#include "storage/queue/erasure.h"

#include <algorithm>

#include "base/crypto.h"
#include "storage/queue/deciding.h"
#include "storage/queue/maintenance.h"
#include "storage/queue/steps.h"

namespace mailcell::storage::inline queue {
namespace {

// An address matches itself, and "@domain" every address there.
std::string Matches(std::string_view column) {
  return fmt::format(
      "(lower({0}) = ?1 OR (substr(?1, 1, 1) = '@' AND lower(substr({0}, length({0}) - length(?1) "
      "+ 1)) = ?1))",
      column);
}

void AddIds(std::vector<Row> rows, std::set<std::string>& ids) {
  for (Row& row : rows) ids.insert(row.Text("id"));
}

std::set<std::string> FindErasable(Transaction& tx, const ErasureQuery& query) {
  std::set<std::string> named(query.ids.begin(), query.ids.end());
  for (const std::string& spelling : query.spellings) {
    AddIds(tx.Run(fmt::format("SELECT id FROM messages WHERE {} OR {} OR {} UNION SELECT "
                              "message_id FROM proposals WHERE {}",
                              Matches("sender"), Matches("from_address"), Matches("correspondent"),
                              Matches("recipient")),
                  {spelling}),
           named);
  }
  std::set<std::string> all = named;
  for (const std::string& id : named) {
    AddIds(tx.Run("SELECT id FROM messages WHERE mail_digest = (SELECT mail_digest FROM messages "
                  "WHERE id = ?1)"
                  " UNION SELECT id FROM messages WHERE header_id IN (SELECT header_id FROM "
                  "proposals JOIN outbox USING (id) WHERE message_id = ?1)",
                  {id}),
           all);
    for (AuditEntry& entry : LoadAudit(tx, id)) {
      if (entry.event == "bounced")
        AddIds(tx.Run("SELECT id FROM messages WHERE id = ?1", {entry.detail["bounce"]}), all);
    }
  }
  return all;
}

void EraseProposals(Transaction& tx, const std::string& id) {
  for (Row& proposal :
       tx.Run("SELECT id, once_key, state FROM proposals WHERE message_id = ?1", {id})) {
    // Or a customer could be refunded again by asking to be forgotten.
    if (!proposal.Text("once_key").empty() &&
        (proposal.Text("state") == "done" || proposal.Text("state") == "unknown")) {
      RememberEffect(tx, proposal.Text("once_key"));
    }
    for (Row& file : tx.Run("DELETE FROM reply_files WHERE proposal_id = ?1 RETURNING digest",
                            {proposal.Text("id")})) {
      tx.Run(
          "DELETE FROM files WHERE digest = ?1 AND NOT EXISTS (SELECT 1 FROM reply_files WHERE "
          "digest = ?1)",
          {file.Text("digest")});
    }
    tx.Run("DELETE FROM outbox WHERE id = ?1", {proposal.Text("id")});
  }
  tx.Run("DELETE FROM proposals WHERE message_id = ?1", {id});
}

// Or two could each leave a mail or a file for the other's message.
void BeTheOnlyEraser(Transaction& tx) { tx.Lock("erasure"); }

// Foreign keys make this fail if a table that refers to a message is forgotten here.
void EraseMessage(Transaction& tx, const std::string& id, std::string_view reason,
                  std::string_view actor) {
  for (const char* table : {"corrections", "decisions", "excerpts", "gates", "mentions", "previews",
                            "reports", "triages"}) {
    tx.Run(fmt::format("DELETE FROM {} WHERE message_id = ?1", table), {id});
  }
  tx.Run("DELETE FROM jobs WHERE id = ?1", {id});
  EraseProposals(tx, id);
  tx.Run("UPDATE messages SET newer_id = '' WHERE newer_id = ?1 AND newer_id <> ''", {id});
  for (Row& gone :
       tx.Run("DELETE FROM messages WHERE id = ?1 RETURNING seq, mailbox, fingerprint, mail_digest",
              {id})) {
    tx.Run("DELETE FROM search WHERE rowid = ?1", {gone.Integer("seq")});
    tx.Run(
        "DELETE FROM mail WHERE digest = ?1 AND NOT EXISTS (SELECT 1 FROM messages WHERE "
        "mail_digest = ?1)",
        {gone.Text("mail_digest")});
    tx.Run("INSERT INTO erased_messages (id, mailbox, fingerprint) VALUES (?1, ?2, ?3)",
           {id, gone.Text("mailbox"), gone.Text("fingerprint")});
  }
  tx.Run("UPDATE audit SET detail = NULL, salt = NULL WHERE message_id = ?1", {id});
  AppendAudit(tx, id, "erased", actor, {{"reason", std::string(reason)}});
}

}  // namespace

void RememberEffect(Transaction& tx, const std::string& once_key) {
  tx.Lock("effect", once_key);
  tx.Run("INSERT INTO erased_effects (digest) VALUES (?1) ON CONFLICT DO NOTHING",
         {Sha256Hex(once_key)});
}

Result<ErasurePlan> Maintenance::PlanErasure(const ErasureQuery& query) {
  return database_->Read([&](Transaction& tx) -> Result<ErasurePlan> {
    tx.TakeYourTime();
    const std::set<std::string> ids = FindErasable(tx, query);
    ErasurePlan plan;
    for (const std::string& id : ids) {
      ASSIGN_OR_RETURN(plan.messages.emplace_back(), LoadMessage(tx, id));
    }
    std::ranges::stable_sort(plan.messages, {}, &QueueRow::received_at);
    std::set<std::string> others;
    for (const std::string& spelling : query.spellings) {
      AddIds(tx.Run(fmt::format(
                        "SELECT id FROM messages JOIN mail ON digest = mail_digest WHERE {}"
                        " UNION SELECT message_id FROM reports WHERE instr(lower(report), ?1) > 0"
                        " UNION SELECT message_id FROM triages WHERE instr(lower(evidence), ?1) > 0"
                        " UNION SELECT message_id FROM proposals WHERE instr(lower(body || call), "
                        "?1) > 0",
                        tx.dialect().mail_contains),
                    {spelling}),
             others);
    }
    std::ranges::set_difference(others, ids, std::back_inserter(plan.mentioned_in));
    return plan;
  });
}

Status Maintenance::Erase(const std::string& id, const std::string& actor) {
  return database_->Write([&](Transaction& tx) -> Status {
    BeTheOnlyEraser(tx);
    ASSIGN_OR_RETURN(const QueueRow message, LoadMessage(tx, id));
    RETURN_IF_ERROR(CheckNothingRuns(message));
    if (message.held()) {
      return Fail(Code::kConflict, "the MTA still holds {}", id).For(Reason::kHeld, id);
    }
    EraseMessage(tx, id, "request", actor);
    return {};
  });
}

Result<std::int64_t> Maintenance::EraseExpired(Duration age, std::int64_t count,
                                               const std::string& actor) {
  return database_->Write([&](Transaction& tx) -> Result<std::int64_t> {
    BeTheOnlyEraser(tx);
    const std::int64_t before = tx.now() - age.count();
    std::vector<Row> rows = tx.Run(
        "SELECT id FROM messages m WHERE finished_at > 0 AND finished_at <= ?1"
        " AND NOT EXISTS (SELECT 1 FROM gates WHERE message_id = m.id AND hold = 'held')"
        " AND NOT EXISTS (SELECT 1 FROM proposals WHERE message_id = m.id AND state = 'executing')"
        " ORDER BY finished_at LIMIT ?2 " +
            tx.dialect().SkipLocked("m"),
        {before, count});
    for (Row& row : rows) EraseMessage(tx, row.Text("id"), "retention", actor);
    // These name the reviewer's IP address.
    tx.Run(
        "UPDATE audit SET detail = NULL, salt = NULL WHERE message_id = '' AND event = 'logged_in'"
        " AND at <= ?1 AND salt IS NOT NULL",
        {before});
    return std::ssize(rows);
  });
}

Status Maintenance::SweepErased() { return database_->SweepErased(); }
Status Maintenance::Compact() { return database_->Compact(); }

}  // namespace mailcell::storage::inline queue
