#include "storage/queue/audit_log.h"

#include <nlohmann/json.hpp>

#include "base/crypto.h"
#include "base/json.h"
#include "storage/postgres/text.h"
#include "storage/queue/part.h"
#include "storage/queue/steps.h"

namespace mailcell::storage::inline queue {
namespace {

std::string ChainHash(std::string_view previous, std::int64_t seq, std::int64_t at,
                      std::string_view message_id, std::string_view event, std::string_view actor,
                      std::string_view digest) {
  return DigestOfParts(
      {previous, std::to_string(seq), std::to_string(at), message_id, event, actor, digest});
}

AuditEntry EntryIn(Row& row) {
  AuditEntry entry{.seq = row.Integer("seq"),
                   .at = Timestamp(Duration(row.Integer("at"))),
                   .message_id = row.Text("message_id"),
                   .event = row.Text("event"),
                   .actor = row.Text("actor"),
                   .hash = row.Text("hash")};
  if (row.Text("detail").empty()) return entry;
  // What another host has written must not keep the rest from being read.
  const Result<Json> parsed = ParseJson(row.Text("detail"));
  const Json detail = parsed.ok() ? *parsed : Json{{"unreadable", row.Text("detail")}};
  for (auto member = detail.begin(); detail.is_object() && member != detail.end(); ++member) {
    if (member->is_string()) entry.detail[member.key()] = member->get<std::string>();
  }
  return entry;
}

Status CheckEntry(Row& row, const AuditHead& before) {
  const std::int64_t seq = before.entries + 1;
  if (row.Integer("seq") != seq) return Fail(Code::kMalformed, "audit entry {} is missing", seq);
  const bool erased = row.Text("detail").empty() && row.Text("salt").empty();
  const bool intact =
      (erased || row.Text("digest") == DigestOfParts({row.Text("salt"), row.Text("detail")})) &&
      row.Text("hash") == ChainHash(before.hash, seq, row.Integer("at"), row.Text("message_id"),
                                    row.Text("event"), row.Text("actor"), row.Text("digest"));
  return intact ? Status() : Fail(Code::kMalformed, "audit entry {} was altered", seq);
}

}  // namespace

void AppendAudit(Transaction& tx, const std::string& message_id, std::string_view event,
                 std::string_view given_actor, const std::map<std::string, std::string>& detail) {
  Json object = Json::object();
  for (const auto& [key, value] : detail) {
    if (!value.empty()) object[key] = value;
  }
  const std::string json = postgres::WithoutEscapes(DumpJson(object));
  const std::string actor = postgres::WithoutEscapes(given_actor);
  const std::string salt = NewId() + NewId();
  if (const std::string_view append = tx.dialect().append_audit; !append.empty())
    return tx.RunLast(append, {message_id, event, actor, json, salt});

  const std::string digest = DigestOfParts({salt, json});
  std::optional<Row> last = tx.First("SELECT seq, hash FROM audit ORDER BY seq DESC LIMIT 1");
  const std::int64_t seq = last ? last->Integer("seq") + 1 : 1;
  const std::string hash =
      ChainHash(last ? last->Text("hash") : "", seq, tx.now(), message_id, event, actor, digest);
  tx.Run(
      "INSERT INTO audit (seq, at, message_id, event, actor, detail, salt, digest, hash)"
      " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)",
      {seq, tx.now(), message_id, event, actor, json, salt, digest, hash});
  tx.Run("UPDATE counters SET value = value + 1 WHERE name = 'audit'");
}

Status Part::Note(const std::string& id, std::string_view event, const std::string& actor,
                  const std::map<std::string, std::string>& detail) {
  return database_->Write([&](Transaction& tx) {
    AppendAudit(tx, id, event, actor, detail);
    return Status();
  });
}

std::vector<AuditEntry> LoadAudit(Transaction& tx, const std::string& id) {
  if (id.empty()) tx.TakeYourTime();
  std::vector<Row> rows =
      id.empty() ? tx.Run("SELECT * FROM audit ORDER BY seq")
                 : tx.Run("SELECT * FROM audit WHERE message_id = ?1 ORDER BY seq", {id});
  std::vector<AuditEntry> entries;
  entries.reserve(rows.size());
  for (Row& row : rows) entries.push_back(EntryIn(row));
  return entries;
}

Result<std::vector<AuditEntry>> AuditLog::Entries(const std::string& id) {
  return database_->Read(
      [&](Transaction& tx) -> Result<std::vector<AuditEntry>> { return LoadAudit(tx, id); });
}

Result<AuditHead> VerifyChain(Transaction& tx, const std::string& kept_head) {
  AuditHead head;
  bool holds_kept_head = kept_head.empty();
  for (std::vector<Row> rows;
       !(rows =
             tx.Run("SELECT * FROM audit WHERE seq > ?1 ORDER BY seq LIMIT 1000", {head.entries}))
            .empty();) {
    for (Row& row : rows) {
      RETURN_IF_ERROR(CheckEntry(row, head));
      head = {head.entries + 1, row.Text("hash"), head.erased + (row.Text("salt").empty() ? 1 : 0)};
      holds_kept_head = holds_kept_head || head.hash == kept_head;
    }
  }
  std::optional<Row> written = tx.First("SELECT value FROM counters WHERE name = 'audit'");
  if (!written || written->Integer("value") != head.entries) {
    return Fail(Code::kMalformed, "the audit log has {} entries, but {} were written", head.entries,
                written ? written->Integer("value") : 0);
  }
  if (!holds_kept_head) {
    return Fail(Code::kMalformed,
                "no audit entry has the hash {}: the log was cut short or rebuilt", kept_head);
  }
  return head;
}

Result<AuditHead> AuditLog::Verify(const std::string& kept_head) {
  return database_->Read([&](Transaction& tx) { return VerifyChain(tx, kept_head); });
}

}  // namespace mailcell::storage::inline queue
