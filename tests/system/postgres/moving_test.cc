// Setting up the shared store, moving into it, and getting it back.

#include "storage/queue/moving.h"

#include <csignal>

#include "storage/migrations.h"
#include "storage/queue/store.h"
#include "storage/sqlite/sqlite_database.h"
#include "tests/support/mail.h"
#include "tests/support/reviewer.h"

namespace mailcell::storage {
namespace {

using testing::HasSubstr;

class Moving : public testing::Test {
 protected:
  std::string Approved() {
    std::string id = site.Spool(MailAbout("Order"));
    Must(site.store().jobs().FinishJob(
        Must(site.store().jobs().ClaimJob(std::chrono::hours(1), 3))->lease, {.draft = "Hello\n"},
        {}));
    Must(DecideAs("ann", site.store().queue(), id, 1, decision::Approve{}));
    return id;
  }
  void SwitchTo(const StorageSettings& storage) {
    site.CloseStore();
    site.storage = storage;
    site.WriteConfig();
  }

  SharedStore shared;
  Site site;
};

TEST_F(Moving, BothEnginesHaveTheSameColumns) {
  Must(SetUpSharedStore(shared.Owner()));
  const auto local = Must(sqlite::SqliteDatabase::InMemory());
  Must(Migrate(*local, Migrations()));
  std::vector<std::string> columns;
  for (Row& row : Must(local->Maintain(
           "SELECT t.name || '.' || c.name || '|' || c.type || '|' || max(\"notnull\", pk > 0) AS x"
           " FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND t.name "
           "NOT GLOB 'search*'"))) {
    columns.push_back(row.Text("x"));
  }
  const std::string theirs = shared.Sql(
      "SELECT table_name || '.' || column_name, CASE WHEN data_type = 'bigint' THEN 'INTEGER' WHEN "
      "data_type = 'bytea' THEN 'BLOB'"
      " WHEN collation_name = 'C' THEN 'TEXT' END, (is_nullable = 'NO')::int FROM "
      "information_schema.columns"
      " WHERE table_schema = 'mailcell_queue' AND table_name NOT IN ('search', 'schema_version') "
      "AND column_name <> 'revised_in'");
  EXPECT_THAT(Split(theirs, '\n'), testing::UnorderedElementsAreArray(columns));
}

TEST_F(Moving, G1_G8_OneCommandMovesAllAndTheOldFileSendsNothingAgain) {
  const std::string id = Approved();
  const std::string head = Must(site.store().audit().Verify()).hash;
  const std::string shown = site.Do({"show", id, "--json"});
  site.StartService("milter");
  SwitchTo(shared.AddLogin("mx", {"milter", "review"}));
  const std::vector<std::string> move{
      "storage", "move", "--user", "mailcell_owner", "--password-file", site.storage.password_file};
  EXPECT_THAT(site.Run({"queue"}).err, HasSubstr("`mailcell storage move`"));
  EXPECT_THAT(site.Run(move).err, HasSubstr("stop the service first"));
  site.StopService(SIGTERM);
  EXPECT_THAT(site.Run({"storage", "move"}).err, HasSubstr("the owner's"));

  // As if it had been killed after its commit.
  const std::string file = Must(ReadFile(site.Path("state/mailcell.db")));
  site.Do(move);
  site.WriteFile("state/mailcell.db", file);
  const std::string said = site.Do(move);
  EXPECT_THAT(said, HasSubstr("Moved 1 message"));
  EXPECT_THAT(said, HasSubstr(head));
  EXPECT_EQ(site.Do({"show", id, "--json"}), shown);
  EXPECT_EQ(Must(site.store().audit().Verify()).hash, head);
  EXPECT_TRUE(Must(site.store().outbox().ClaimDelivery(std::chrono::hours(1))));

  const std::size_t start = said.find(site.Path("state/moved-"));
  const std::string old = said.substr(start, said.find(". Delete", start) - start);
  EXPECT_EQ(Must(Must(Store::Open(old, Store::IfMissing::kFail))->queue().Get(id)).reply->state,
            ProposalState::kUnknown);
}

TEST_F(Moving, PurgeReachesTheFileThatAMoveLeftWhichStillSendsNothing) {
  const std::string id = Approved();
  site.Spool(MailAbout("Order", "From: qxmoved@example.org\r\n"), "qxmoved@example.org");
  SwitchTo(shared.Owner());
  const std::string said = site.Do({"storage", "move"});
  const std::size_t start = said.find(site.Path("state/moved-"));
  const std::string old = said.substr(start, said.find(". Delete", start) - start);
  EXPECT_EQ(site.Do({"purge", "--sender", "qxmoved@example.org"}),
            fmt::format("1 message erased\n1 message erased in {}\n", old));
  EXPECT_FALSE(Contains(EverythingIn({old}), "qxmoved"));
  EXPECT_EQ(Must(Must(Store::Open(old, Store::IfMissing::kFail))->queue().Get(id)).reply->state,
            ProposalState::kUnknown);
}

TEST_F(Moving, NothingMovesIntoAQueueInUseOrWithABrokenChain) {
  Approved();
  SwitchTo(shared.Owner());
  const auto change = [&](const char* sql) {
    Must(Must(sqlite::SqliteDatabase::Open(site.Path("state")))->Maintain(sql));
  };
  change("UPDATE audit SET actor = 'bob' WHERE actor = 'ann'");
  EXPECT_THAT(site.Run({"storage", "move"}).err, HasSubstr("audit entry 3 was altered"));
  change("UPDATE audit SET actor = 'ann' WHERE actor = 'bob'");
  Must(site.store().audit().Note("", "logged_in", "ann", {}));
  EXPECT_THAT(site.Run({"storage", "move"}).err, HasSubstr("in use already"));
  EXPECT_TRUE(Exists(site.Path("state/mailcell.db")));
  EXPECT_EQ(shared.Sql("SELECT count(*) FROM messages"), "0");
}

TEST_F(Moving, G8_NeitherKindOfRestoreSendsAgain) {
  SwitchTo(shared.Owner());
  const std::string id = Approved();
  site.Do({"backup", site.Path("backup")});
  EXPECT_THAT(site.Do({"storage", "restored"}), HasSubstr("may have happened: 1."));
  EXPECT_FALSE(Must(site.store().outbox().ClaimDelivery(std::chrono::hours(1))));

  EXPECT_THAT(site.Run({"restore", site.Path("backup")}).err, HasSubstr("in use already"));
  shared.Sql("DROP SCHEMA mailcell_queue CASCADE");
  // A host that is still running makes no new queue in its place.
  EXPECT_EQ(ErrorOf(site.store().spool().Add({}, "raw", {{.fingerprint = "f"}})).code,
            Code::kNotFound);
  site.CloseStore();
  EXPECT_THAT(site.Do({"restore", site.Path("backup")}), HasSubstr("may have happened since: 1."));
  EXPECT_EQ(Must(site.store().queue().Get(id)).reply->state, ProposalState::kUnknown);
  Must(site.store().audit().Verify());
}

// Drops the tables and columns that the migrations add.
std::string BackToSchema6() {
  std::string sql;
  for (const EmbeddedFile& script : Migrations()) {
    for (const std::string_view line : Split(script.text, '\n')) {
      const std::vector<std::string_view> words = Split(line, ' ');
      if (line.starts_with("CREATE TABLE "))
        sql += fmt::format("DROP TABLE {} CASCADE;", words.at(2));
      if (Contains(line, " ADD COLUMN "))
        sql += fmt::format("ALTER TABLE IF EXISTS {} DROP {} CASCADE;", words.at(2), words.at(5));
    }
  }
  return sql +
         "UPDATE schema_version SET version = 6;"
         " CREATE INDEX replies_worth_quoting ON proposals (created_at);";
}

TEST_F(Moving, AMigrationReplacesTheFunctionsAndTriggersOfTheReleaseBefore) {
  Must(SetUpSharedStore(shared.Owner()));
  const auto functions = [&] {
    return shared.Sql(
        "SELECT pg_get_functiondef(oid), proowner, proacl FROM pg_proc"
        " WHERE pronamespace = 'mailcell_queue'::regnamespace ORDER BY proname;"
        " SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal ORDER BY 1");
  };
  const std::string shipped = functions();
  ASSERT_THAT(shipped, HasSubstr("TRIGGER guard_outbox"));
  shared.Sql(BackToSchema6());
  shared.Sql(
      "SET ROLE mailcell_owner; DROP TRIGGER guard_outbox ON outbox;"
      " CREATE OR REPLACE FUNCTION may_approve() RETURNS boolean LANGUAGE sql RETURN true;"
      " CREATE FUNCTION gone() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN new; END';"
      " CREATE TRIGGER gone BEFORE INSERT ON jobs FOR EACH ROW EXECUTE FUNCTION gone()");
  const StorageSettings administrator = shared.AddLogin("administrator", {"review"});
  shared.Sql("ALTER ROLE administrator SUPERUSER");
  Must(SetUpSharedStore(administrator));
  EXPECT_EQ(functions(), shipped);
}

TEST_F(Moving, OnlyTheOwnerMigratesAndNoHostWritesToAnotherSchema) {
  SwitchTo(shared.AddLogin("mx", {"milter"}));
  EXPECT_THAT(site.Run({"queue"}).out + site.Run({"status"}).err,
              HasSubstr("`mailcell storage init` makes one"));
  Must(SetUpSharedStore(shared.Owner()));
  site.Spool(MailAbout("Order"));
  const auto spool = [&] { return site.store().spool().Add({}, "raw", {{.fingerprint = "f"}}); };

  shared.Sql("UPDATE schema_version SET version = 99");
  EXPECT_THAT(ErrorOf(spool()).message, HasSubstr("upgrade mailcell"));
  shared.Sql(BackToSchema6());
  EXPECT_THAT(ErrorOf(spool()).message, HasSubstr("older schema 6"));
  EXPECT_THAT(site.Run({"status"}).err, HasSubstr("storage init --user mailcell_owner"));
  Must(Store::Open(shared.Owner(), Store::IfMissing::kFail));
  Must(spool());
  EXPECT_EQ(site.Messages().size(), 2);
}

}  // namespace
}  // namespace mailcell::storage
