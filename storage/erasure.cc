#include "storage/erasure.h"

#include <algorithm>
#include <thread>

#include "base/crypto.h"
#include "storage/deciding.h"
#include "storage/steps.h"
#include "storage/store.h"

namespace mailcell {
namespace {

// An address matches itself, and "@domain" every address there.
std::string Matches(std::string_view column) {
  return fmt::format(
      "(lower({0}) = ?1 OR (substr(?1, 1, 1) = '@' AND lower(substr({0}, -length(?1))) = ?1))",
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
                  " OR id IN (SELECT detail ->> 'bounce' FROM audit WHERE message_id = ?1 AND "
                  "event = 'bounced')"
                  " OR header_id IN (SELECT header_id FROM proposals JOIN outbox USING (id) WHERE "
                  "message_id = ?1)",
                  {id}),
           all);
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
  NotePastAnswersChanged(tx);
}

Status EmptyWriteAheadLog(Database& database) {
  ASSIGN_OR_RETURN(std::vector<Row> rows, database.Maintain("PRAGMA wal_checkpoint(TRUNCATE)"));
  if (rows.at(0).Integer("busy") == 0) return {};
  return Fail(Code::kBusy, "a long read, such as a backup, keeps old pages in {}-wal",
              Database::PathIn(database.state_dir()));
}

// Deleting from the index only adds a note; the words go when its segments are merged.
Status MergeSearchIndex(Database& database) {
  const auto changes = [](Transaction& tx) {
    std::optional<Row> row = tx.First("SELECT total_changes() AS changes");
    return row ? row->Integer("changes") : 0;
  };
  // A negative step begins a merge of all segments, and positive ones carry it on.
  for (std::int64_t pages = -200;; pages = 200) {
    ASSIGN_OR_RETURN(const bool worked, database.Write([&](Transaction& tx) -> Result<bool> {
      const std::int64_t before = changes(tx);
      tx.Run("INSERT INTO search (search, rank) VALUES ('merge', ?1)", {pages});
      return changes(tx) - before > 1;
    }));
    if (!worked) return {};
    std::this_thread::sleep_for(Duration(5));  // Lets the milter in.
  }
}

}  // namespace

void RememberEffect(Transaction& tx, const std::string& once_key) {
  tx.Run("INSERT INTO erased_effects (digest) VALUES (?1) ON CONFLICT DO NOTHING",
         {Sha256Hex(once_key)});
}

Result<ErasurePlan> Store::PlanErasure(const ErasureQuery& query) {
  return database_->Read([&](Transaction& tx) -> Result<ErasurePlan> {
    const std::set<std::string> ids = FindErasable(tx, query);
    ErasurePlan plan;
    for (const std::string& id : ids) {
      ASSIGN_OR_RETURN(plan.messages.emplace_back(), LoadMessage(tx, id));
    }
    std::ranges::stable_sort(plan.messages, {}, &Message::received_at);
    std::set<std::string> others;
    for (const std::string& spelling : query.spellings) {
      AddIds(tx.Run("SELECT id FROM messages JOIN mail ON digest = mail_digest WHERE "
                    "instr(lower(CAST(raw AS TEXT)), ?1)"
                    " UNION SELECT message_id FROM reports WHERE instr(lower(report), ?1)"
                    " UNION SELECT message_id FROM triages WHERE instr(lower(evidence), ?1)"
                    " UNION SELECT message_id FROM proposals WHERE instr(lower(body || call), ?1)",
                    {spelling}),
             others);
    }
    std::ranges::set_difference(others, ids, std::back_inserter(plan.mentioned_in));
    return plan;
  });
}

Status Store::Erase(const std::string& id, const std::string& actor) {
  return database_->Write([&](Transaction& tx) -> Status {
    ASSIGN_OR_RETURN(const Message message, LoadMessage(tx, id));
    RETURN_IF_ERROR(CheckNothingRuns(message));
    if (message.held()) {
      return Fail(Code::kConflict,
                  "the MTA still holds {0}; `mailcell release --discard {0}` removes that copy",
                  id);
    }
    EraseMessage(tx, id, "request", actor);
    return {};
  });
}

Result<std::int64_t> Store::EraseExpired(Duration age, std::int64_t count,
                                         const std::string& actor) {
  return database_->Write([&](Transaction& tx) -> Result<std::int64_t> {
    const std::int64_t before = tx.now() - age.count();
    std::vector<Row> rows = tx.Run(
        "SELECT id FROM messages m WHERE finished_at > 0 AND finished_at <= ?1"
        " AND NOT EXISTS (SELECT 1 FROM gates WHERE message_id = m.id AND hold = 'held')"
        " AND NOT EXISTS (SELECT 1 FROM proposals WHERE message_id = m.id AND state = 'executing')"
        " ORDER BY finished_at LIMIT ?2",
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

Status Store::SweepErased() {
  RETURN_IF_ERROR(MergeSearchIndex(*database_));
  return EmptyWriteAheadLog(*database_);
}

// SQLite overwrites what it deletes, but not the stale copies that it left when it moved a row.
Status Store::Compact() {
  RETURN_IF_ERROR(MergeSearchIndex(*database_));
  RETURN_IF_ERROR(database_->Maintain("VACUUM"));
  return EmptyWriteAheadLog(*database_);
}

}  // namespace mailcell
