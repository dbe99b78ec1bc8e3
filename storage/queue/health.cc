#include "storage/queue/health.h"

#include <atomic>
#include <cerrno>
#include <csignal>

#include "storage/queue/maintenance.h"
#include "storage/queue/part.h"
#include "storage/queue/presence.h"
#include "storage/queue/set_back.h"
#include "storage/queue/steps.h"

namespace mailcell::storage::inline queue {
namespace {

constexpr std::int64_t kTimingsKept = 4000;
constexpr std::int64_t kTimingsBetweenTrims = 64;
constexpr Duration kLostRolesShown = std::chrono::days(1);
constexpr Duration kTimingsShown = std::chrono::hours(1);

std::int64_t NumberFrom(Transaction& tx, std::string_view sql,
                        std::initializer_list<SqlValue> parameters = {}) {
  std::optional<Row> row = tx.First(sql, parameters);
  return row ? row->Integer("n") : 0;
}

std::string ProblemFrom(Transaction& tx, std::string_view sql) {
  std::optional<Row> row = tx.First(sql);
  return row ? row->Text("problem") : "";
}

Waiting WaitingFrom(Transaction& tx, std::string_view sql) {
  std::optional<Row> row = tx.First(sql);
  if (!row || row->Integer("n") == 0) return {};
  // Or a clock that was set back would hide a stall for as long.
  return {row->Integer("n"), std::chrono::abs(Duration(tx.now() - row->Integer("since")))};
}

Latency LatencyOf(Transaction& tx, std::string_view stage) {
  std::vector<Row> rows = tx.Run("SELECT ms FROM timings WHERE stage = ?1 AND at > ?2 ORDER BY ms",
                                 {stage, tx.now() - kTimingsShown.count()});
  if (rows.empty()) return {};
  const auto percentile = [&](std::size_t percent) {
    return Duration(rows[(rows.size() * percent + 99) / 100 - 1].Integer("ms"));
  };
  return {std::ssize(rows), percentile(50), percentile(95), percentile(99)};
}

void ReadRoles(Transaction& tx, HealthSnapshot& health) {
  for (Row& row : tx.Run("SELECT * FROM roles WHERE seen_at > ?1 ORDER BY host, role",
                         {tx.now() - kLostRolesShown.count()})) {
    RolePresence one{
        .role = row.Text("role"),
        .host = row.Text("host"),
        .pid = row.Integer("pid"),
        .silent_for = Duration(std::max<std::int64_t>(0, tx.now() - row.Integer("seen_at")))};
    // On this host there is no need to wait for the lapse.
    if (one.host == HostName() && kill(static_cast<pid_t>(one.pid), 0) != 0 && errno == ESRCH)
      continue;
    for (const std::string_view line : Split(row.Text("figures"), '\n')) {
      const std::size_t space = line.find(' ');
      one.figures.emplace(line.substr(0, space), ParseInteger(line.substr(space + 1)).value_or(0));
    }
    (one.silent_for < kPresenceTerm ? health.roles : health.lost_roles).push_back(std::move(one));
  }
}

void ReadWaiting(Transaction& tx, HealthSnapshot& health) {
  health.triage = WaitingFrom(tx,
                              "SELECT count(*) AS n, min(queued_at) AS since FROM jobs WHERE "
                              "due_at IS NOT NULL AND kind <> 'history'");
  health.triage_problem =
      ProblemFrom(tx,
                  "SELECT problem FROM messages WHERE open = 1 AND state = 'spooled' AND "
                  "problem <> '' ORDER BY rank, seq LIMIT 1");
  health.history = NumberFrom(tx, "SELECT count(*) AS n FROM jobs WHERE kind = 'history'");
  health.spool_messages = NumberFrom(tx, "SELECT messages AS n FROM spool_use WHERE holder = ''");
  health.spool_bytes = NumberFrom(tx, "SELECT bytes AS n FROM spool_use WHERE holder = ''");
  health.review = WaitingFrom(tx,
                              "SELECT count(*) AS n, min(received_at) AS since FROM messages WHERE "
                              "open = 1 AND state IN ('pending', 'failed')");
  health.failed =
      NumberFrom(tx, "SELECT count(*) AS n FROM messages WHERE open = 1 AND state = 'failed'");
  // A reply may have waited for a person to approve its action, so it counts from the last
  // decision.
  health.outbox = WaitingFrom(tx,
                              "SELECT count(*) AS n, min((SELECT max(decided_at) FROM decisions d "
                              "WHERE d.message_id = p.message_id)) AS since"
                              " FROM outbox JOIN proposals p USING (id) WHERE due_at IS NOT NULL");
  health.outbox_problem = ProblemFrom(tx,
                                      "SELECT outcome AS problem FROM outbox JOIN proposals USING "
                                      "(id) WHERE due_at IS NOT NULL AND outcome <> '' LIMIT 1");
  health.unknown = NumberFrom(tx,
                              "SELECT count(*) AS n FROM proposals p JOIN messages m ON m.id = "
                              "message_id WHERE p.state = 'unknown' AND +open = 1");
  health.held = NumberFrom(tx, "SELECT count(DISTINCT visit) AS n FROM gates WHERE hold = 'held'");
}

std::string AddToTallies(std::string_view rows) {
  return fmt::format(
      "INSERT INTO tallies (name, label, value) VALUES {} ON CONFLICT (name, label) DO UPDATE SET "
      "value = tallies.value + excluded.value",
      rows);
}

}  // namespace

void Tally(Transaction& tx, std::string_view name, std::string_view label) {
  tx.RunLast(AddToTallies("(?1, ?2, 1)"), {name, label});
}

void NoteTimings(Transaction& tx, const std::map<Stage, std::int64_t>& milliseconds) {
  // Only constants go into the SQL.
  std::vector<std::string> timings;
  std::vector<std::string> tallies;
  std::vector<SqlValue> values;
  for (const auto& [stage, ms] : milliseconds) {
    values.emplace_back(std::max<std::int64_t>(ms, 0));  // The clock may have been set back.
    timings.push_back(
        fmt::format("(?{}, '{}', ?{})", milliseconds.size() + 1, Name(stage), values.size()));
    tallies.push_back(
        fmt::format("('timed', '{0}', 1), ('timed_ms', '{0}', ?{1})", Name(stage), values.size()));
  }
  tx.RunLast(AddToTallies(Join(tallies, ", ")), values);
  values.emplace_back(tx.now());
  tx.Run("INSERT INTO timings (at, stage, ms) VALUES " + Join(timings, ", "), values);
  static std::atomic<std::int64_t> calls = 0;
  if (calls++ % kTimingsBetweenTrims == 0)
    tx.RunLast("DELETE FROM timings WHERE seq <= (SELECT max(seq) FROM timings) - ?1",
               {kTimingsKept});
}

Result<HealthSnapshot> Maintenance::ReadHealth() {
  return database_->Read([](Transaction& tx) -> Result<HealthSnapshot> {
    HealthSnapshot health;
    ReadWaiting(tx, health);
    health.tokens_today = NumberFrom(tx, "SELECT tokens AS n FROM model_usage WHERE day = ?1",
                                     {tx.now() / Duration(std::chrono::days(1)).count()});
    health.tokens = NumberFrom(tx, "SELECT CAST(sum(tokens) AS BIGINT) AS n FROM model_usage");
    health.free_bytes = tx.FreeBytes();
    for (const char* stage : NamesOf(Stage()))
      health.latencies[*FromName<Stage>(stage)] = LatencyOf(tx, stage);
    for (Row& row : tx.Run("SELECT * FROM tallies"))
      health.tallies[row.Text("name")][row.Text("label")] = row.Integer("value");
    health.effects_held_by = EffectsHeldBy(tx);
    ReadRoles(tx, health);
    return health;
  });
}

Status Part::Announce(const RolePresence& presence) {
  std::string figures;
  for (const auto& [name, value] : presence.figures) figures += fmt::format("{} {}\n", name, value);
  return database_->Write([&](Transaction& tx) {
    tx.Run(
        "INSERT INTO roles (host, role, pid, seen_at, figures) VALUES (?1, ?2, ?3, ?4, ?5)"
        " ON CONFLICT (host, role) DO UPDATE SET pid = ?3, seen_at = ?4, figures = ?5",
        {presence.host, presence.role, presence.pid, tx.now(), figures});
    return Status();
  });
}

Status Part::Depart(const RolePresence& presence) {
  return database_->Write([&](Transaction& tx) {
    tx.Run("DELETE FROM roles WHERE host = ?1 AND role = ?2 AND pid = ?3",
           {presence.host, presence.role, presence.pid});
    return Status();
  });
}

}  // namespace mailcell::storage::inline queue
