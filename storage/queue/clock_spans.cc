// Keeps a clock that jumps ahead from ageing the mail.
#include <algorithm>

#include "storage/queue/maintenance.h"
#include "storage/queue/steps.h"

namespace mailcell::storage::inline queue {
namespace {

// A jump looks like a halt of the service. Nothing is lost by believing a short one.
constexpr Duration kLongestBelievedHalt = std::chrono::days(1);
// The other roles have started with us, and may have written by the same clock.
constexpr Duration kStartingUp = std::chrono::minutes(10);

// The span that reaches furthest without beginning in the future.
std::optional<Row> LatestSpan(Transaction& tx) {
  tx.Run("DELETE FROM clock_spans WHERE since > ?1", {tx.now()});
  tx.Run(
      "INSERT INTO clock_spans (since, until) SELECT at, at FROM audit"
      " WHERE at < ?1 AND NOT EXISTS (SELECT 1 FROM clock_spans) ORDER BY seq DESC LIMIT 1",
      {tx.now() - kStartingUp.count()});
  return tx.First("SELECT * FROM clock_spans ORDER BY since DESC LIMIT 1");
}

}  // namespace

Result<Timestamp> Maintenance::CutoffFor(Duration age, Duration watched) {
  return database_->Write([&](Transaction& tx) -> Result<Timestamp> {
    tx.Lock("clock");
    const Duration believed = watched + std::min(kLongestBelievedHalt, age / 10);
    std::optional<Row> latest = LatestSpan(tx);
    const bool goes_on = latest && tx.now() - latest->Integer("until") <= believed.count();
    tx.Run(
        "INSERT INTO clock_spans (since, until) VALUES (?1, ?2)"
        " ON CONFLICT (since) DO UPDATE SET until = ?2",
        {goes_on ? latest->Integer("since") : tx.now(), tx.now()});

    std::int64_t before = tx.now() - age.count();
    std::optional<std::int64_t> gap_ends;
    for (Row& span : tx.Run("SELECT * FROM clock_spans ORDER BY since DESC")) {
      if (gap_ends > before) before -= *gap_ends - span.Integer("until");
      gap_ends = span.Integer("since");
    }
    return Timestamp(Duration(before));
  });
}

}  // namespace mailcell::storage::inline queue
