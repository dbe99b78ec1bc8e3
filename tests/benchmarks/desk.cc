// Prints how long the web desk's pages take with 100,000 messages stored. Fails if the queue's
// first page takes 50 ms or more.

#include <algorithm>
#include <map>

#include "base/files.h"
#include "base/log.h"
#include "base/process.h"
#include "base/text.h"
#include "storage/queue/store.h"
#include "storage/sqlite/sqlite_database.h"
#include "tests/support/desk_client.h"
#include "tests/support/smtp.h"

namespace mailcell {
namespace {

constexpr std::int64_t kMessages = 100'000;
constexpr std::size_t kRequests = 50;
constexpr double kTargetMs = 50;
constexpr const char* kPassword = "only for this benchmark";

Status StoreOne(const std::string& state_dir) {
  ASSIGN_OR_RETURN(const auto store,
                   storage::Store::Open(state_dir, storage::Store::IfMissing::kCreate));
  const std::string mailbox = "support@shop.test";
  const std::string text =
      ReplaceAll("xxxxxxxxxx", "x", "My order has not arrived. Where is it?\n");
  const storage::HeaderFacts headers{
      .from_address = "buyer@example.org", .subject = "Order", .requester = "buyer@example.org"};
  RETURN_IF_ERROR(
      store->spool().Add({}, text, {{mailbox, {mailbox}, mailbox, "fingerprint", headers}}));
  ASSIGN_OR_RETURN(const auto job, store->jobs().ClaimJob(std::chrono::hours(1), 1));
  RETURN_IF_ERROR(store->jobs().StoreReport(job->lease, {.text = text}, {}, {}));
  return store->jobs().FinishJob(
      job->lease,
      {.triage = {.category = "order_status", .summary = "Where is it?"}, .draft = text}, {});
}

// Repeats the one row of `table`. `own` gives the columns that differ, in terms of the number n.
void Multiply(storage::Transaction& tx, const char* table,
              const std::map<std::string, std::string>& own) {
  std::vector<std::string> columns;
  for (storage::Row& row : tx.Run("SELECT name FROM pragma_table_info(?1)", {table})) {
    const std::string& name = row.Text("name");
    columns.push_back(own.contains(name) ? own.at(name) : name);
  }
  tx.Run(fmt::format("WITH RECURSIVE numbers (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers"
                     " WHERE n < ?1) INSERT INTO {0} SELECT {1} FROM numbers, {0}",
                     table, Join(columns, ", ")),
         {kMessages});
}

Status Fill(storage::Transaction& tx) {
  const std::string id = "printf('%016x', n * 2654435761 % 4294967296)";
  const std::string customer = "'c' || n || '@example.org'";
  Multiply(tx, "messages",
           {{"seq", "n"},
            {"id", id},
            {"fingerprint", id},
            {"subject", "'Order ' || n"},
            {"requester", customer},
            {"correspondent", customer},
            {"rank", "n % 5000 <> 0"}});
  for (const char* table : {"reports", "triages", "excerpts"})
    Multiply(tx, table, {{"message_id", id}});
  Multiply(tx, "proposals", {{"id", id}, {"message_id", id}});
  tx.Run(
      "INSERT INTO search (rowid, words) SELECT seq, subject || ' ' || requester || ' ' || text"
      " FROM messages JOIN excerpts ON message_id = id WHERE seq > 1");
  return {};
}

// Returns the median. Each request makes a new connection.
Result<double> Measure(DeskClient& client, const char* label, const std::string& path,
                       std::string_view expected) {
  std::vector<double> times;
  while (times.size() < kRequests) {
    const Stopwatch watch;
    const host::HttpResponse response = client.Get(path);
    times.push_back(watch.ElapsedMs());
    if (!Contains(response.body, expected))
      return Fail(Code::kFailed, "{} does not show {}", path, expected);
  }
  std::ranges::sort(times);
  fmt::print("{:<32} p50 {:.1f} ms, slowest {:.1f} ms (n={})\n", label, times[kRequests / 2],
             times.back(), kRequests);
  return times[kRequests / 2];
}

Status Bench() {
  ASSIGN_OR_RETURN(const TemporaryDirectory scratch, TemporaryDirectory::Make());
  const std::string config = scratch.path() + "/mailcell.toml";
  const std::string program = BesideProgram("mailcell");
  const int port = ReservePort();
  RETURN_IF_ERROR(
      ReplaceFile(config, fmt::format("state_dir = '.'\n[web]\nlisten = '127.0.0.1:{}'\n", port)));
  RETURN_IF_ERROR(StoreOne(scratch.path()));
  ASSIGN_OR_RETURN(const auto database, storage::sqlite::SqliteDatabase::Open(scratch.path()));
  RETURN_IF_ERROR(database->Write(Fill));
  RETURN_IF_ERROR(RunCommand({.argv = {program, "account", "add", "ann", "--config", config}},
                             kPassword, std::chrono::minutes(1)));
  ASSIGN_OR_RETURN(const FdPair log, MakeSocketPair());
  ASSIGN_OR_RETURN(const Process service,
                   Process::Start({.argv = {program, "serve", "--role=web", "--config", config},
                                   .fds = {-1, -1, log.theirs.get()}}));
  if (!WaitReadable(log.ours.get(), DeadlineAfter(std::chrono::minutes(1))))
    return Fail(Code::kTimeout, "the desk did not start");
  DeskClient client(port);
  client.LogIn("ann", kPassword);

  fmt::print("the web desk, with {} messages stored\n", kMessages);
  ASSIGN_OR_RETURN(const double flood_ms,
                   Measure(client, "first page, all waiting", "/", "Order 100000"));
  RETURN_IF_ERROR(database->Write([](storage::Transaction& tx) {
    tx.Run(
        "UPDATE messages SET state = 'closed', resolution = 'closed', open = 0, rank = 1 WHERE seq "
        "<= ?1",
        {kMessages - 200});
    return Status();
  }));
  ASSIGN_OR_RETURN(const double usual_ms,
                   Measure(client, "first page, 200 waiting", "/", "Order 100000"));
  RETURN_IF_ERROR(
      Measure(client, "search for an order number", "/?state=all&q=48221", "Order 48221"));
  if (std::max(flood_ms, usual_ms) < kTargetMs) return {};
  return Fail(Code::kFailed, "the first page must take under {} ms", kTargetMs);
}

}  // namespace
}  // namespace mailcell

int main() {
  const mailcell::Status status = mailcell::Bench();
  if (!status.ok()) mailcell::Tell(status.error().message);
  return status.ok() ? 0 : 1;
}
