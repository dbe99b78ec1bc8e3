#include "storage/lookup/postgres.h"

#include <libpq-fe.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>

#include "base/host/http.h"
#include "base/host/secret.h"
#include "base/mapped.h"
#include "base/text.h"
#include "base/utf8.h"
#include "storage/lookup/row_collector.h"

namespace mailcell::storage::lookup {
namespace {

constexpr std::size_t kMaxMessageBytes = 500;

Error OutOfTime() { return Fail(Code::kTimeout, "PostgreSQL did not answer in time"); }

int MillisecondsUntil(Deadline deadline) {
  const auto left = std::chrono::ceil<Duration>(deadline - Deadline::clock::now());
  return static_cast<int>(std::clamp<Duration::rep>(left.count(), 0, INT_MAX));
}

Error ErrorOf(const PGresult* result) {
  // The classes of SQLSTATE that blame the statement.
  constexpr std::array<std::string_view, 7> kFaultyStatement{"0A", "21", "22", "25",
                                                             "3F", "42", "54"};
  const char* state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
  const char* primary = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
  if (state == nullptr || primary == nullptr) {
    return {Code::kFailed, CollapseSpace(PQresultErrorMessage(result))};
  }
  const std::string_view code = state;
  const std::string message(TruncateUtf8(primary, kMaxMessageBytes));
  if (code == "57014") return {Code::kTimeout, message};
  const bool faulty = std::ranges::count(kFaultyStatement, code.substr(0, 2)) > 0;
  return {faulty ? Code::kMalformed : Code::kFailed, message};
}

std::vector<std::string_view> ValuesOf(const PGresult* result, int row) {
  std::vector<std::string_view> values(static_cast<std::size_t>(PQnfields(result)));
  int column = 0;
  for (std::string_view& value : values) value = PQgetvalue(result, row, column++);
  return values;
}

// libpq takes in a whole row before we see it, so the server must cut long values. Only a SELECT
// parses in this place. `query` has parsed alone, so it cannot close the bracket.
std::string Bounded(const std::string& query, std::size_t columns, const LookupLimits& limits) {
  std::vector<std::string> names;
  std::vector<std::string> values;
  for (std::size_t column = 0; column < columns; ++column) {
    names.push_back(fmt::format("c{}", column));
    values.push_back(fmt::format("pg_catalog.left(c{}::text, {})", column, limits.max_bytes + 1));
  }
  return fmt::format("SELECT {} FROM (\n{}\n) AS answer({}) LIMIT {}", Join(values, ", "), query,
                     Join(names, ", "), limits.max_rows + 1);
}

}  // namespace

Status CheckPostgresUrl(const std::string& url) {
  const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  if (!options || !(url.starts_with("postgresql://") || url.starts_with("postgres://"))) {
    return Fail(Code::kUsage, R"(must be like "postgresql://user@host/database")");
  }
  for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
    if (option->val != nullptr && std::string_view(option->keyword) == "password") {
      return Fail(Code::kUsage, "holds a password, which belongs in password_file");
    }
  }
  return host::RefuseEmptyPort(url);
}

Postgres::Postgres(pg_conn* connection) : connection_(connection, PQfinish) {}

Result<Postgres> Postgres::Connect(const PostgresLogin& login, Deadline deadline) {
  Account account;
  if (!login.password_file.empty()) {
    ASSIGN_OR_RETURN(account.password, host::ReadSecret(login.password_file));
  }
  return ConnectAs(login.url, account, deadline);
}

Result<Postgres> Postgres::ConnectAs(const std::string& url, const Account& account,
                                     Deadline deadline) {
  // The first dbname is expanded, and the later values override it unless they are empty.
  const std::array<const char*, 7> keys{
      "dbname", "user", "password", "dbname", "client_encoding", "fallback_application_name"};
  const std::array<const char*, 7> values{
      url.c_str(), account.user.c_str(), account.password.c_str(), account.database.c_str(), "UTF8",
      "mailcell"};
  Postgres postgres(PQconnectStartParams(keys.data(), values.data(), 1));
  PGconn* connection = postgres.connection_.get();
  if (PQstatus(connection) == CONNECTION_BAD) return postgres.LastError();
  PQsetNoticeProcessor(
      connection, [](void*, const char*) {}, nullptr);
  for (auto step = PGRES_POLLING_WRITING; step != PGRES_POLLING_OK;
       step = PQconnectPoll(connection)) {
    if (step == PGRES_POLLING_FAILED) return postgres.LastError();
    RETURN_IF_ERROR(postgres.Await(step == PGRES_POLLING_READING ? POLLIN : POLLOUT, deadline));
  }
  PQsetnonblocking(connection, 1);
  return postgres;
}

Error Postgres::LastError() const {
  return {Code::kFailed, CollapseSpace(PQerrorMessage(connection_.get()))};
}

Status Postgres::Await(short events, Deadline deadline) {
  pollfd watched{.fd = PQsocket(connection_.get()), .events = events};
  if (Deadline::clock::now() < deadline &&
      TEMP_FAILURE_RETRY(poll(&watched, 1, MillisecondsUntil(deadline))) > 0) {
    return {};
  }
  connection_.reset();
  return OutOfTime();
}

int Postgres::Send(const std::string& sql, const std::vector<std::string>& parameters) {
  const auto values = Mapped(parameters, [](const std::string& text) { return text.c_str(); });
  return PQsendQueryParams(connection_.get(), sql.c_str(), static_cast<int>(values.size()), nullptr,
                           values.data(), nullptr, nullptr, 0);
}

Status Postgres::Receive(int sent, Deadline deadline, const Receiver& receiver) {
  if (sent == 0) return LastError();
  PGconn* connection = connection_.get();
  Status outcome;
  while (true) {
    while (PQisBusy(connection) != 0) {
      RETURN_IF_ERROR(Await(PQflush(connection) > 0 ? POLLIN | POLLOUT : POLLIN, deadline));
      if (PQconsumeInput(connection) == 0) return outcome.ok() ? LastError() : outcome;
    }
    const std::unique_ptr<PGresult, void (*)(PGresult*)> result(PQgetResult(connection), PQclear);
    if (!result) return outcome;
    const ExecStatusType status = PQresultStatus(result.get());
    if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK && status != PGRES_SINGLE_TUPLE) {
      if (outcome.ok()) outcome = ErrorOf(result.get());
      if (status != PGRES_FATAL_ERROR) return outcome;
    } else if (receiver && !receiver(result.get())) {
      return outcome;
    }
  }
}

Result<Postgres::Table> Postgres::Execute(const std::string& sql,
                                          const std::vector<std::string>& parameters,
                                          Deadline deadline) {
  Table table;
  RETURN_IF_ERROR(Receive(Send(sql, parameters), deadline, [&](const PGresult* result) {
    for (int row = 0; row < PQntuples(result); ++row) {
      const std::vector<std::string_view> values = ValuesOf(result, row);
      table.emplace_back(values.begin(), values.end());
    }
    return true;
  }));
  return table;
}

Result<std::vector<std::string>> Postgres::Describe(const std::string& query, Deadline deadline) {
  RETURN_IF_ERROR(
      Receive(PQsendPrepare(connection_.get(), "", query.c_str(), 0, nullptr), deadline));
  std::vector<std::string> columns;
  RETURN_IF_ERROR(
      Receive(PQsendDescribePrepared(connection_.get(), ""), deadline, [&](const PGresult* result) {
        for (int column = 0; column < PQnfields(result); ++column) {
          columns.emplace_back(PQfname(result, column));
        }
        return true;
      }));
  if (columns.empty()) return Fail(Code::kMalformed, "the query must be a SELECT");
  return columns;
}

Result<Rows> Postgres::Select(const std::string& query, const std::vector<std::string>& parameters,
                              const LookupLimits& limits, Deadline deadline) && {
  Postgres own = std::move(*this);
  RETURN_IF_ERROR(own.Execute("BEGIN READ ONLY", {}, deadline));
  // The timeout only spares the server. The deadline does not rest on it.
  RETURN_IF_ERROR(
      own.Execute("SELECT pg_catalog.set_config('statement_timeout', $1, true),"
                  " pg_catalog.set_config('standard_conforming_strings', 'on', true)",
                  {std::to_string(std::max(1, MillisecondsUntil(deadline)))}, deadline));
  ASSIGN_OR_RETURN(const std::vector<std::string> columns, own.Describe(query, deadline));
  ASSIGN_OR_RETURN(RowCollector rows, RowCollector::Make(columns, limits));
  const int sent = own.Send(Bounded(query, columns.size(), limits), parameters);
  PQsetSingleRowMode(own.connection_.get());
  RETURN_IF_ERROR(own.Receive(sent, deadline, [&](const PGresult* result) {
    return PQntuples(result) == 0 || rows.Add(ValuesOf(result, 0));
  }));
  return std::move(rows).Finish();
}

std::string Postgres::Database() const { return connection_ ? PQdb(connection_.get()) : ""; }

Result<std::string> Postgres::Verifier(const std::string& password) const {
  const std::unique_ptr<char, void (*)(void*)> verifier(
      PQencryptPasswordConn(connection_.get(), password.c_str(), "", "scram-sha-256"), PQfreemem);
  if (!verifier) return LastError();
  return std::string(verifier.get());
}

}  // namespace mailcell::storage::lookup
