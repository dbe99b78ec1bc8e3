// Finding a person's mail, and the mail that names them.
#include <algorithm>
#include <array>

#include "base/text.h"
#include "storage/queue/address_pattern.h"
#include "storage/queue/erasure_steps.h"
#include "storage/queue/maintenance.h"
#include "storage/queue/steps.h"

namespace mailcell::storage::inline queue {
namespace {

void AddIds(std::vector<Row> rows, std::set<std::string>& ids) {
  for (Row& row : rows) ids.insert(row.Text("id"));
}

// A condition: in lower case `text` contains ?1.
std::string TextContains(std::string_view text) {
  return fmt::format("instr(lower({}), ?1) > 0", text);
}

// Narrows the search in the database. The pattern has the last word.
std::vector<Row> Candidates(Transaction& tx, std::string_view select, std::string_view contains,
                            const AddressPattern& pattern) {
  return tx.Run(
      fmt::format("{} WHERE {} AND {}", select, contains, ReplaceAll(contains, "?1", "?2")),
      {pattern.domain_hint(), pattern.local()});
}

void AddMailOf(Transaction& tx, const AddressPattern& pattern, std::set<std::string>& ids) {
  constexpr const char* kPage =
      "SELECT seq, id, sender, from_address, correspondent FROM messages WHERE seq > ?1"
      " ORDER BY seq LIMIT 1000";
  for (std::vector<Row> rows = tx.Run(kPage, {std::int64_t{0}}); !rows.empty();
       rows = tx.Run(kPage, {rows.back().Integer("seq")})) {
    for (Row& row : rows) {
      for (const char* column : {"sender", "from_address", "correspondent"}) {
        if (pattern.Matches(row.Text(column))) ids.insert(row.Text("id"));
      }
    }
  }
  for (Row& row : Candidates(tx, "SELECT message_id, recipient FROM proposals",
                             TextContains("recipient"), pattern)) {
    if (pattern.Matches(row.Text("recipient"))) ids.insert(row.Text("message_id"));
  }
}

}  // namespace

std::set<std::string> FindErasable(Transaction& tx, const ErasureQuery& query) {
  std::set<std::string> named(query.ids.begin(), query.ids.end());
  if (!query.address.empty()) AddMailOf(tx, AddressPattern(query.address), named);
  std::set<std::string> all;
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

std::vector<std::string> FindMentions(Transaction& tx, const ErasureQuery& query,
                                      const std::set<std::string>& erasable) {
  if (query.address.empty()) return {};
  struct Place {
    std::string_view table;
    std::string_view id;
    std::string_view text;
  };
  constexpr auto kPlaces =
      std::to_array<Place>({{"messages JOIN mail ON digest = mail_digest", "id", "raw"},
                            {"reports", "message_id", "report"},
                            {"triages", "message_id", "evidence"},
                            {"proposals", "message_id", "body || call"}});
  const AddressPattern pattern(query.address);
  std::set<std::string> others;
  for (const auto& [table, id, text] : kPlaces) {
    const std::string contains =
        text == "raw" ? std::string(tx.dialect().mail_contains) : TextContains(text);
    const std::string read =
        fmt::format("SELECT {} AS text FROM {} WHERE {} = ?1", text, table, id);
    for (Row& found :
         Candidates(tx, fmt::format("SELECT {} AS id FROM {}", id, table), contains, pattern)) {
      if (erasable.contains(found.Text("id")) || others.contains(found.Text("id"))) continue;
      for (Row& row : tx.Run(read, {found.Text("id")})) {
        if (pattern.OccursIn(row.Text("text"))) others.insert(found.Text("id"));
      }
    }
  }
  return {others.begin(), others.end()};
}

Result<ErasurePlan> Maintenance::PlanErasure(const ErasureQuery& query) {
  return database_->Read([&](Transaction& tx) -> Result<ErasurePlan> {
    tx.TakeYourTime();
    const std::set<std::string> ids = FindErasable(tx, query);
    ErasurePlan plan{.mentioned_in = FindMentions(tx, query, ids)};
    for (const std::string& id : ids) {
      ASSIGN_OR_RETURN(plan.messages.emplace_back(), LoadMessage(tx, id));
    }
    std::ranges::stable_sort(plan.messages, {}, &QueueRow::received_at);
    return plan;
  });
}

}  // namespace mailcell::storage::inline queue
