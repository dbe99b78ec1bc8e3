#include "storage/queue/statistics.h"

#include <algorithm>
#include <map>

#include "base/text.h"
#include "storage/queue/steps.h"

namespace mailcell::storage::inline queue {
namespace {

constexpr std::int64_t kDayMs = Duration(std::chrono::days(1)).count();

std::string InMailboxes(std::string_view before, std::string_view after = {}) {
  return fmt::format("{} AND (?1 = '' OR {}) {}", before, AmongLines("mailbox", "?1"), after);
}

void CountReply(Row& row, ReplyCounts& counts) {
  ++counts.sent;
  if (row.Text("draft").empty()) return;
  ++counts.drafted;
  if (Trim(row.Text("draft")) != Trim(row.Text("body"))) ++counts.edited;
}

Statistics Gather(Transaction& tx, const std::string& mailboxes, std::int64_t days) {
  Statistics all;
  const std::int64_t since = (tx.now() / kDayMs - days + 1) * kDayMs;
  for (std::int64_t day = 0; day < days; ++day) {
    all.days.push_back({Timestamp(Duration(since + day * kDayMs))});
  }
  const auto day_of = [&](Row& row) -> Statistics::Day& {
    const std::int64_t day = std::min((row.Integer("at") - since) / kDayMs, days - 1);
    return all.days.at(static_cast<std::size_t>(day));
  };
  std::map<std::string, Statistics::Category> categories;
  for (Row& row : tx.Run(InMailboxes("SELECT min(written_at) AS at, category, count(*) AS count"
                                     " FROM messages WHERE ours = 0 AND written_at >= ?2",
                                     "GROUP BY written_at / ?3, category"),
                         {mailboxes, since, kDayMs})) {
    day_of(row).received += row.Integer("count");
    categories[row.Text("category")].received += row.Integer("count");
  }
  for (Row& row :
       tx.Run(InMailboxes("SELECT decided_at AS at, received_at, category, p.body,"
                          " (SELECT body FROM proposals WHERE author_kind <> 'person'"
                          "  AND message_id = m.id AND kind = 'reply' AND revision <= p.revision"
                          "  AND alternative = 1 ORDER BY revision DESC LIMIT 1) AS draft"
                          " FROM decisions JOIN proposals p ON p.id = proposal_id"
                          " JOIN messages m ON m.id = p.message_id"
                          " WHERE decision = 'approve' AND lapsed = 0 AND decided_at >= ?2 AND "
                          "p.kind = 'reply'"
                          " AND p.state = 'done' AND NOT EXISTS (SELECT 1 FROM proposals WHERE"
                          "  message_id = m.id AND kind = 'reply' AND state = 'done' AND revision "
                          "< p.revision)"),
              {mailboxes, since})) {
    ++day_of(row).answered;
    all.waits.emplace_back(row.Integer("at") - row.Integer("received_at"));
    CountReply(row, all.replies);
    CountReply(row, categories[row.Text("category")].replies);
  }
  for (Row& row :
       tx.Run(InMailboxes("SELECT count(*) AS count, ?2 - min(received_at) AS age"
                          " FROM messages WHERE open = 1 AND state IN ('pending', 'failed')"),
              {mailboxes, tx.now()})) {
    all.waiting = row.Integer("count");
    all.longest_waiting = Duration(row.Integer("age"));
  }
  for (const auto& [name, category] : categories) {
    all.categories.push_back({name, category.received, category.replies});
  }
  std::ranges::stable_sort(all.categories, std::greater(), &Statistics::Category::received);
  std::ranges::sort(all.waits);
  return all;
}

}  // namespace

Result<Statistics> ReadStatistics(const StorageSettings& storage,
                                  const std::vector<std::string>& mailboxes, std::int64_t days) {
  ASSIGN_OR_RETURN(const std::unique_ptr<Database> database, OpenDatabase(storage));
  return database->Read([&](Transaction& tx) -> Result<Statistics> {
    return Gather(tx, Join(mailboxes, "\n"), days);
  });
}

}  // namespace mailcell::storage::inline queue
