#include "storage/lookup/model_sql.h"

#include <algorithm>

#include "base/crypto.h"
#include "base/embedded_file.h"
#include "base/log.h"
#include "base/mapped.h"
#include "base/text.h"
#include "storage/lookup/placeholders.h"

namespace mailcell::storage::lookup {

std::span<const EmbeddedFile> CatalogQueries();

namespace {

// For our own statements, which a short `timeout` should not cut off.
constexpr Duration kHousekeepingTime = std::chrono::seconds(10);
// A role outlasts the deadline that it is minted under by this much.
constexpr auto kRoleGrace = std::chrono::seconds(60);
constexpr std::size_t kMaxSqlBytes = 16 << 10;

std::string CatalogQuery(std::string_view name) {
  const auto files = CatalogQueries();
  return std::string(std::ranges::find(files, name, &EmbeddedFile::name)->text);
}

Deadline Housekeeping() { return DeadlineAfter(kHousekeepingTime); }

// The fault is not the model's, and a cell must not be told of it.
Error AsOurs(const Error& error) {
  if (error.code != Code::kMalformed) return error;
  return Fail(Code::kFailed, "{}; see the set-up of [model_sql] in docs/lookups.md", error.message);
}

}  // namespace

ModelSql::ModelSql(const ModelSqlSettings& settings, std::string requester)
    : settings_(&settings), requester_(std::move(requester)) {}

Result<Postgres::Table> ModelSql::Ask(const std::string& sql,
                                      const std::vector<std::string>& parameters,
                                      Deadline deadline) {
  if (Deadline::clock::now() >= deadline) return Fail(Code::kTimeout, "the time is up");
  // Once begun it may finish, since a broken connection could no longer drop the role.
  deadline = Housekeeping();
  if (!holder_) {
    Result<Postgres> connected = Postgres::Connect(settings_->login, deadline);
    if (!connected.ok()) return AsOurs(connected.error());
    holder_.emplace(*std::move(connected));
  }
  Result<Postgres::Table> table = holder_->Execute(sql, parameters, deadline);
  if (table.ok()) return table;
  // The next call starts afresh, and the next sweep takes the role.
  holder_.reset();
  role_.reset();
  return AsOurs(table.error());
}

Result<std::vector<std::string>> ModelSql::Hazards(Deadline deadline) {
  ASSIGN_OR_RETURN(const Postgres::Table hazards, Ask(CatalogQuery("hazards.sql"), {}, deadline));
  return Mapped(hazards, [](const std::vector<std::string>& row) { return row.at(0); });
}

Status ModelSql::RefuseHazards(Deadline deadline) {
  ASSIGN_OR_RETURN(const std::vector<std::string> hazards, Hazards(deadline));
  if (hazards.empty()) return {};
  return Fail(Code::kFailed, "SQL is refused until `mailcell doctor` passes: {}", hazards.front());
}

Result<std::string> ModelSql::Describe(Deadline deadline) {
  RETURN_IF_ERROR(RefuseHazards(deadline));
  ASSIGN_OR_RETURN(const Postgres::Table tables, Ask(CatalogQuery("tables.sql"), {}, deadline));
  std::string schema;
  for (const std::vector<std::string>& table : tables) {
    schema += fmt::format("{}({})\n", table.at(0), table.at(1));
  }
  return schema;
}

Result<Postgres> ModelSql::ConnectAsRole(Deadline deadline) {
  if (!role_) {
    RETURN_IF_ERROR(Ask("SELECT mailcell.sweep()", {}, deadline));
    Postgres::Account role{.password = Sha256Hex(RandomBytes(32)), .database = holder_->Database()};
    ASSIGN_OR_RETURN(const std::string verifier, holder_->Verifier(role.password));
    const auto life = std::chrono::ceil<std::chrono::seconds>(
        std::min<Deadline::duration>(deadline - Deadline::clock::now(), std::chrono::days(1)));
    ASSIGN_OR_RETURN(
        const Postgres::Table minted,
        Ask("SELECT mailcell.mint($1, $2, $3)",
            {requester_, verifier, std::to_string((life + kRoleGrace).count())}, deadline));
    role.user = minted.at(0).at(0);
    // With no user, the connection would be the service's own.
    if (role.user.empty()) return Fail(Code::kFailed, "mailcell.mint gave no role");
    role_ = std::move(role);
  }
  return Postgres::ConnectAs(settings_->login.url, *role_, std::min(deadline, Housekeeping()));
}

Result<Rows> ModelSql::Run(const std::string& sql, Deadline deadline) {
  if (sql.size() > kMaxSqlBytes) {
    return Fail(Code::kMalformed, "the query is longer than {}", FormatSize(kMaxSqlBytes));
  }
  const Result<Statement> statement = ParseStatement(sql, SqlDialect::kPostgres);
  if (!statement.ok()) return Fail(Code::kMalformed, "the query {}", statement.error().message);
  for (const std::string& name : statement->parameters) {
    if (name != kRequesterParameter) return Fail(Code::kMalformed, ":{} has no value", name);
  }
  RETURN_IF_ERROR(RefuseHazards(deadline));
  ASSIGN_OR_RETURN(Postgres connection, ConnectAsRole(deadline));
  const LookupLimits& limits = settings_->limits;
  Result<Rows> rows =
      std::move(connection)
          .Select(statement->sql, std::vector(statement->parameters.size(), requester_), limits,
                  std::min(deadline, DeadlineAfter(limits.timeout)));
  // That also ends the query on the server, whatever it has done to its own timeout.
  if (!rows.ok() && rows.error().code == Code::kTimeout) Release();
  return rows;
}

Result<std::vector<std::string>> ModelSql::TablesWithRows(Deadline deadline) {
  ASSIGN_OR_RETURN(const Postgres::Table tables, Ask(CatalogQuery("tables.sql"), {}, deadline));
  std::vector<std::string> found;
  for (const std::vector<std::string>& table : tables) {
    if (table.at(2) != "t") continue;
    ASSIGN_OR_RETURN(const Rows rows,
                     Run(fmt::format("SELECT 1 FROM {} LIMIT 1", table.at(0)), deadline));
    if (!rows.values.empty()) found.push_back(table.at(0));
  }
  return found;
}

void ModelSql::Release() {
  if (!role_) return;
  role_.reset();
  if (const auto released = Ask("SELECT mailcell.release()", {}, Housekeeping()); !released.ok()) {
    Log("role-not-dropped", {{"reason", released.error().message}});
  }
}

Status ModelSql::Sweep(const ModelSqlSettings& settings) {
  RETURN_IF_ERROR(ModelSql(settings, "").Ask("SELECT mailcell.sweep()", {}, Housekeeping()));
  return {};
}

}  // namespace mailcell::storage::lookup
