// Making, migrating and filling the tables of the shared store.
#include <algorithm>

#include "storage/copy.h"
#include "storage/migrations.h"
#include "storage/postgres/postgres_database.h"
#include "storage/postgres/text.h"
#include "storage/queue/quotes.h"
#include "storage/sqlite/sqlite_database.h"

namespace mailcell::storage::postgres {

// The files of storage/postgres/sql/.
std::span<const EmbeddedFile> PostgresScripts();

namespace {

// Each transaction begins by reading that table, so all wait while we wait, as behind a backup.
constexpr const char* kShutOthersOut = "SET LOCAL lock_timeout = '2s'; LOCK schema_version";

void RunShipped(Transaction& tx, std::string_view name) {
  tx.RunScript(
      WithPostgresTypes(std::ranges::find(PostgresScripts(), name, &EmbeddedFile::name)->text));
}

void MigrateFrom(Transaction& tx, std::size_t version) {
  tx.RunScript(kShutOthersOut);
  RunShipped(tx, "drop_functions.sql");
  for (const EmbeddedFile& script : Migrations().subspan(version - kFirstSchema))
    tx.RunScript(WithPostgresTypes(script.text));
  RunShipped(tx, "functions.sql");
  RunShipped(tx, "guards.sql");
  RunShipped(tx, "frozen.sql");
  tx.Run("UPDATE schema_version SET version = ?1", {static_cast<std::int64_t>(LatestSchema())});
}

Status BringUpToDate(Transaction& tx) {
  tx.TakeYourTime();
  tx.Lock("schema");
  if (!tx.First("SELECT 1 FROM pg_tables WHERE schemaname = 'mailcell_queue'")) {
    if (!tx.First("SELECT 1 WHERE has_database_privilege(current_database(), 'CREATE') OR "
                  "has_schema_privilege(to_regnamespace('mailcell_queue'), 'CREATE')")) {
      return Fail(Code::kFailed,
                  "there is no queue in {}, and this login may not make one; `mailcell storage "
                  "init` and `storage move` take the owner's as --user and --password-file",
                  tx.place());
    }
    RunShipped(tx, "tables.sql");
    tx.Run("INSERT INTO schema_version VALUES (?1)", {std::int64_t{kFirstSchema}});
  }
  std::optional<Row> row = tx.First(
      "SELECT version, pg_has_role(relowner, 'USAGE') AS owns, CAST(CAST(relowner AS regrole) AS "
      "text) AS owner"
      " FROM mailcell_queue.schema_version, pg_class WHERE pg_class.oid = schema_version.tableoid");
  if (!row) return Fail(Code::kMalformed, "{} has lost the number of its schema", tx.place());
  const auto version = static_cast<std::size_t>(row->Integer("version"));
  RETURN_IF_ERROR(CheckMigratable(version));
  if (row->Integer("owns") == 0) {
    const std::string remedy = fmt::format("--user {} --password-file FILE", row->Text("owner"));
    if (version == LatestSchema())
      return Fail(Code::kFailed, "this takes the login that owns the queue in {}; add {}",
                  tx.place(), remedy);
    return Fail(Code::kFailed,
                "the queue in {} has the older schema {}; run `mailcell storage init {}`",
                tx.place(), version, remedy);
  }
  // Or what a superuser makes would be theirs, and its functions would run with their rights.
  tx.RunScript("SET LOCAL ROLE " + row->Text("owner"));
  if (version < LatestSchema()) MigrateFrom(tx, version);
  RunShipped(tx, "grants.sql");
  return WithdrawPastAnswers(tx);
}

}  // namespace

Status PostgresDatabase::SetUp() {
  Status outcome;
  RETURN_IF_ERROR(Perform(Access::kWrite, Schema::kAny,
                          [&](Transaction& tx) { return (outcome = BringUpToDate(tx)).ok(); }));
  return outcome;
}

Result<bool> PostgresDatabase::HasRoles() {
  return Read([](Transaction& tx) -> Result<bool> {
    return tx.First("SELECT 1 FROM pg_roles WHERE rolname = 'mailcell_host'").has_value();
  });
}

Status PostgresDatabase::Load(const std::function<Status(Transaction&)>& fill) {
  return Write([&](Transaction& tx) -> Status {
    tx.TakeYourTime();
    tx.RunScript(kShutOthersOut);
    RunShipped(tx, "before_load.sql");
    RETURN_IF_ERROR(fill(tx));
    RunShipped(tx, "after_load.sql");
    return {};
  });
}

Status PostgresDatabase::CopyTo(const std::string& folder) {
  ASSIGN_OR_RETURN(const auto copy, sqlite::SqliteDatabase::Open(folder));
  RETURN_IF_ERROR(Migrate(*copy));
  return Read([&](Transaction& from) {
    from.TakeYourTime();
    from.AwaitDurability(true);
    return copy->Write([&](Transaction& to) { return CopyTables(from, to); });
  });
}

}  // namespace mailcell::storage::postgres
