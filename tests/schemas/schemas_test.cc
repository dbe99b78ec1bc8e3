// A database that the code of each earlier schema wrote opens whole, and its work goes on.
#include <set>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/files.h"
#include "base/process.h"
#include "storage/migrations.h"
#include "storage/queue/moving.h"
#include "storage/sqlite/sqlite_database.h"
#include "tests/schemas/facts.h"
#include "tests/support/shared_store.h"

namespace mailcell::schemas {
namespace {

using testing::IsEmpty;
using testing::UnorderedElementsAre;

constexpr Duration kTerm = std::chrono::hours(1);

std::string FileOf(std::size_t schema, std::string_view ending) {
  return fmt::format("{}/tests/schemas/{}.{}", MAILCELL_SOURCE_DIR, schema, ending);
}

// Every schema but today's needs a dump. Today's is tested if it has one.
std::size_t EndOfSchemas() {
  return storage::Migrations().size() +
         (Exists(FileOf(storage::Migrations().size(), "sql")) ? 1 : 0);
}

class OldDatabase : public testing::TestWithParam<std::size_t> {
 protected:
  void SetUp() override {
    ASSERT_TRUE(Exists(FileOf(GetParam(), "sql")))
        << "run tests/schemas/remake with the last commit of schema " << GetParam();
    Sql(fmt::format(".read '{}'", FileOf(GetParam(), "sql")));
    ASSERT_EQ(Sql("PRAGMA user_version"), fmt::format("{}\n", GetParam()));
  }

  const std::string& state_dir() const { return folder_.path(); }
  std::string Sql(const std::string& sql) const {
    return Must(OutputOf(
        {.argv = {"sqlite3", "-bail", storage::sqlite::SqliteDatabase::PathIn(state_dir()), sql}}));
  }
  std::unique_ptr<storage::Store> Open() const {
    return Must(storage::Store::Open(state_dir(), storage::Store::IfMissing::kFail));
  }

  static std::vector<std::string> Subjects(storage::Store& store,
                                           const storage::QueueQuery& query) {
    std::vector<std::string> subjects;
    for (const storage::Ticket& one : Must(store.queue().List(query)))
      subjects.push_back(one.headers.subject);
    return subjects;
  }
  static storage::Ticket About(storage::Store& store, std::string_view subject) {
    for (const storage::Ticket& message : AllMessages(store)) {
      if (message.headers.subject == subject) return Must(store.queue().Get(message.id));
    }
    throw std::runtime_error(fmt::format("no message is about {}", subject));
  }

 private:
  TemporaryDirectory folder_ = Must(TemporaryDirectory::Make());
};

TEST_P(OldDatabase, SaysAllThatItSaidToTheCodeThatWroteIt) {
  const std::string written = Must(ReadFile(FileOf(GetParam(), "facts")));
  std::set<std::string_view> lost;
  for (const std::string_view line : Split(written, '\n')) lost.insert(line);
  ASSERT_GT(lost.size(), 300);
  const Facts facts({state_dir()});
  for (const std::string& line : facts.lines()) lost.erase(line);
  EXPECT_THAT(lost, IsEmpty());
}

// Also what no call returns, such as earlier revisions.
TEST_P(OldDatabase, KeepsEveryRow) {
  const std::string queries =
      Sql("SELECT 'SELECT ' || group_concat('quote(\"' || c.name || '\")') || ' FROM ' || t.name ||"
          " ' ORDER BY 1;' FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'"
          " AND t.name NOT LIKE 'search%' AND t.name <> 'counters' GROUP BY t.name");
  const std::string before = Sql(queries);
  ASSERT_THAT(before, testing::HasSubstr("'void'"));
  Open();
  EXPECT_EQ(Sql(queries), before);
  EXPECT_EQ(Sql("PRAGMA integrity_check; PRAGMA foreign_key_check; PRAGMA user_version"),
            fmt::format("ok\n{}\n", storage::Migrations().size()));
}

TEST_P(OldDatabase, MovesToPostgresWholeAndComesBackInABackup) {
  const std::vector<std::string> facts = Facts({state_dir()}).lines();
  // The move names the host of each gate, and search keeps only what it compares.
  const std::string every_row =
      "SELECT * FROM " +
      ReplaceAll(Trim(Sql("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB "
                          "'search*' AND name NOT IN ('gates', 'bookmarks')")),
                 "\n", " ORDER BY 1, 2; SELECT *, 0 FROM ") +
      " ORDER BY 1, 2;";
  const std::string rows = Sql(every_row);
  SharedStore shared;
  storage::StorageSettings storage = shared.Owner();
  storage.state_dir = state_dir();
  const storage::Moved moved = Must(storage::MoveToSharedStore(storage));
  EXPECT_EQ(Facts(storage).lines(), facts);

  const auto store = Must(storage::Store::Open(storage, storage::Store::IfMissing::kFail));
  EXPECT_THAT(Subjects(*store, {.verdict = Verdict::kSuspicious, .search = "teapot"}),
              testing::Contains("pending"));
  EXPECT_EQ(Must(store->maintenance().BackUp(state_dir() + "/backup")).hash, moved.head.hash);
  EXPECT_EQ(Must(OutputOf({.argv = {"sqlite3", "-bail", state_dir() + "/backup", every_row}})),
            rows);

  Must(store->queue().Approve(About(*store, "edited").id, 2, "ann"));
  Must(store->spool().Add({}, "raw", {{.mailbox = "support@shop.test", .fingerprint = "new"}}));
  EXPECT_EQ(Must(store->audit().Verify(moved.head.hash)).entries, moved.head.entries + 2);
}

// Else a script was changed after databases had run it.
TEST_P(OldDatabase, EndsWithTheSchemaOfANewOne) {
  const std::string query =
      "SELECT sql FROM sqlite_schema WHERE name NOT LIKE 'search_%' ORDER BY name";
  Open();
  const std::string migrated = Sql(query);
  const TemporaryDirectory fresh = Must(TemporaryDirectory::Make());
  Must(storage::Store::Open(fresh.path(), storage::Store::IfMissing::kCreate));
  EXPECT_EQ(
      migrated,
      Must(OutputOf(
          {.argv = {"sqlite3", storage::sqlite::SqliteDatabase::PathIn(fresh.path()), query}})));
}

TEST_P(OldDatabase, IsSearchedAndSortedLikeANewOne) {
  const std::unique_ptr<storage::Store> store = Open();
  EXPECT_THAT(
      Subjects(*store, {.category = "refund", .verdict = Verdict::kSuspicious, .search = "teapot"}),
      UnorderedElementsAre("pending"));
  EXPECT_THAT(Subjects(*store, {.states = {storage::MessageState::kRejected}}),
              UnorderedElementsAre("rejected"));
  const std::vector<storage::Ticket> all = AllMessages(*store);
  EXPECT_EQ(Must(store->queue().Count({})),
            std::ranges::count_if(
                all, [](const storage::Ticket& one) { return !storage::IsFinished(one.state); }));
  EXPECT_EQ(About(*store, "edited").unedited, About(*store, "pending").reply.value().body);
}

TEST_P(OldDatabase, G8ItsWorkGoesOnAndNothingIsSentTwice) {
  // The old service is gone, and its leases and waits have run out.
  Sql("UPDATE jobs SET due_at = 1 WHERE due_at > 0; UPDATE outbox SET due_at = 1 WHERE due_at > 0");
  const std::unique_ptr<storage::Store> store = Open();
  const std::string old_head = Must(store->audit().Verify()).hash;
  Must(store->queue().Approve(About(*store, "edited").id, 2, "ann"));
  EXPECT_EQ(Must(store->queue().Reopen(About(*store, "rejected").id, "ann")).state,
            storage::MessageState::kPending);

  std::vector<std::string> sent;
  while (const std::optional<storage::Delivery> delivery =
             Must(store->outbox().ClaimDelivery(kTerm))) {
    sent.push_back(delivery->message.headers.subject);
    for (const storage::ReplyFile& file : delivery->proposal.files)
      EXPECT_EQ(file.content, "%PDF\xff");
    Must(store->outbox().FinishDelivery(delivery->lease, host::SendOutcome::kSent, ""));
  }
  EXPECT_THAT(sent, UnorderedElementsAre("approved", "deferred", "edited"));
  EXPECT_EQ(About(*store, "sending").reply.value().state, storage::ProposalState::kUnknown);

  std::multiset<std::string> triaged;
  while (const std::optional<storage::TriageJob> job = Must(store->jobs().ClaimJob(kTerm, 3))) {
    triaged.insert(job->message.headers.subject);
    Must(store->jobs().FinishJob(job->lease, {.draft = "Hello\n"}, {}));
  }
  EXPECT_EQ(triaged.erase("to redraft"), GetParam() >= 2 ? 1 : 0);
  EXPECT_THAT(triaged, UnorderedElementsAre("spooled", "spooled", "triaging"));
  EXPECT_NE(Must(store->audit().Verify(old_head)).hash, old_head);
}

INSTANTIATE_TEST_SUITE_P(Schema, OldDatabase, testing::Range<std::size_t>(1, EndOfSchemas()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace mailcell::schemas
