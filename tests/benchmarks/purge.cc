// usage: mailcell-bench-purge MAILCELL [MESSAGES]
// How long `purge` of that program keeps another writer waiting. SQL fills a queue of the first
// schema, so that any release can open it. A tenth of its mail is from one domain.

#include <atomic>
#include <filesystem>
#include <future>
#include <thread>

#include "base/crypto.h"
#include "base/files.h"
#include "base/log.h"
#include "base/process.h"
#include "base/text.h"
#include "storage/migrations.h"
#include "storage/sqlite/sqlite_database.h"
#include "tests/support/results.h"

namespace mailcell {
namespace {

// For a seq, an id and an address. The first was finished a year ago, and then one a minute.
constexpr auto kFill = std::to_array(
    {"INSERT INTO mail VALUES (?2, CAST('From: ' || ?3 || ' ' || hex(randomblob(1400)) AS BLOB))",
     "INSERT INTO messages (seq, id, mailbox, fingerprint, mail_digest, size, received_at, sender,"
     " recipients, client_address, helo, tls_version, authenticated_as, queue_id, from_name,"
     " from_address, reply_to, subject, header_id, ancestors, origin, requester, reply_from,"
     " correspondent, revision, state, open, finished_at) VALUES (?1, ?2, 's@shop.test', ?2, ?2, "
     "0, 0,"
     " ?3, '', '', '', '', '', '', '', ?3, '', 'Order', ?2, '', 'person', ?3, 's@shop.test', ?3, 1,"
     " 'done', 0, began_at() - (365 * 1440 - ?1) * 60000)",
     "INSERT INTO reports VALUES (?2, 'clean', '', ?3 || hex(randomblob(400)))",
     "INSERT INTO proposals (id, message_id, revision, kind, author, created_at, state, sender,"
     " recipient, subject, body) VALUES (?2, ?2, 1, 'reply', 'ann', 0, 'done', '', ?3, '',"
     " hex(randomblob(150)))",
     "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 80) INSERT INTO "
     "search"
     " (rowid, words) SELECT ?1, ?3 || group_concat(' w' || abs(random() % (i * i * 8)), '') FROM "
     "n"});

void Fill(storage::Database& database, std::int64_t count) {
  Must(storage::Migrate(database, {}));
  for (std::int64_t seq = 1; seq <= count;) {
    Must(database.Write([&](storage::Transaction& tx) {
      for (const std::int64_t last = std::min(count, seq + 5000); seq <= last; ++seq) {
        const std::string id = NewId();
        const std::string address =
            fmt::format("buyer{}@example{}.org", seq % (count / 10), seq % 10);
        for (const char* sql : kFill) tx.Run(sql, {seq, id, address});
      }
      return Status();
    }));
  }
}

// Stores 4 KB twenty times a second until `done`, and returns the longest that one took.
double LongestWait(storage::Database& database, const std::atomic<bool>& done) {
  double longest = 0;
  for (; !done; std::this_thread::sleep_for(Duration(50))) {
    const Stopwatch watch;
    const auto store = [](storage::Transaction& tx) {
      tx.Run("INSERT INTO mail VALUES (hex(randomblob(32)), randomblob(4096))");
      return Status();
    };
    Status stored = database.Write(store);
    while (!stored.ok() && stored.error().code == Code::kBusy) stored = database.Write(store);
    Must(stored);
    longest = std::max(longest, watch.ElapsedMs());
  }
  return longest;
}

void BenchPurge(const std::string& program, std::int64_t count) {
  const TemporaryDirectory folder = Must(TemporaryDirectory::Make());
  const std::string file = storage::sqlite::SqliteDatabase::PathIn(folder.path());
  const std::string config = folder.path() + "/mailcell.toml";
  Must(ReplaceFile(config, "state_dir = '.'\n[[mailbox]]\naddress = 's@shop.test'\n"));
  Must(ReplaceFile(file, ""));
  const auto database = Must(storage::sqlite::SqliteDatabase::Open(folder.path()));
  Fill(*database, count);
  const auto run = [&](std::vector<std::string> argv) {
    argv.insert(argv.begin(), program);
    argv.insert(argv.end(), {"--config", config});
    return Must(RunCommand({.argv = argv}, {}, std::chrono::hours(1)));
  };
  run({"queue"});  // Migrates it.
  fmt::print("purge      {} messages, {}\n", count, FormatSize(std::filesystem::file_size(file)));
  const std::string oldest = fmt::format("{}m", 365 * 1440 - count / 10);
  for (const auto& [option, value] : {std::pair("--sender", "nobody@example.org"),
                                      {"--sender", "buyer1@example1.org"},
                                      {"--sender", "@example2.org"},
                                      {"--older-than", oldest.c_str()}}) {
    std::atomic<bool> done = false;
    auto longest = std::async(std::launch::async, [&] { return LongestWait(*database, done); });
    const Stopwatch watch;
    const Output output = run({"purge", "--yes", option, value});
    done = true;
    fmt::print("purge      {} {}: {} in {:.0f} s, exit {}; a writer waited at most {:.2f} s\n{}",
               option, value, Trim(output.out), watch.ElapsedMs() / 1000, output.exit.status,
               longest.get() / 1000, output.err);
    std::fflush(stdout);
  }
}

}  // namespace
}  // namespace mailcell

int main(int argc, char** argv) try {
  if (argc < 2) throw std::runtime_error("run tests/bench");
  mailcell::BenchPurge(argv[1], argc > 2 ? mailcell::ParseInteger(argv[2]).value() : 160'000);
  return 0;
} catch (const std::exception& error) {
  mailcell::Tell(error.what());
  return 1;
}
