#include "storage/postgres/connection.h"

#include <endian.h>
#include <libpq-fe.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <thread>
#include <utility>

#include "base/host/secret.h"
#include "base/text.h"
#include "storage/postgres/text.h"

namespace mailcell::storage::postgres {
namespace {

constexpr Duration kGreetingPatience = std::chrono::seconds(8);

// The numbers of the built-in types.
constexpr Oid kBoolType = 16;
constexpr Oid kBytesType = 17;
constexpr Oid kBigintType = 20;
constexpr Oid kIntegerType = 23;
constexpr Oid kTextType = 25;

// The server ends a transaction whose host has gone silent, and so frees its locks. Plans are made
// once, and as SQLite would make them, since a queue's statistics are out of date at every flood.
// For synchronous_commit, see PostgresDatabase.
constexpr std::string_view kSessionSettings =
    "SELECT set_config(name, value, false) FROM (VALUES"
    " ('search_path', 'mailcell_queue'), ('synchronous_commit', 'off'), ('lock_timeout', '4s'),"
    " ('statement_timeout', '30s'), ('client_connection_check_interval', '2s'),"
    " ('idle_in_transaction_session_timeout', '10s'), ('tcp_user_timeout', '10s'),"
    " ('tcp_keepalives_idle', '5'), ('tcp_keepalives_interval', '2'), ('tcp_keepalives_count', "
    "'3'),"
    " ('plan_cache_mode', 'force_generic_plan'), ('jit', 'off'), ('enable_seqscan', 'off'), "
    "('enable_bitmapscan', 'off'),"
    " ('enable_hashjoin', 'off'), ('enable_mergejoin', 'off'),"
    " ('max_parallel_workers_per_gather', '0')) AS wanted (name, value)";

std::string OptionOfUrl(const std::string& url, std::string_view keyword) {
  const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  for (const PQconninfoOption* option = options.get();
       option != nullptr && option->keyword != nullptr; ++option) {
    if (option->keyword == keyword && option->val != nullptr) return option->val;
  }
  return {};
}

std::string HostsOfUrl(const std::string& url) {
  std::string addresses = OptionOfUrl(url, "hostaddr");
  return addresses.empty() ? OptionOfUrl(url, "host") : addresses;
}

// libpq tells why it could not connect only in words.
Error NotConnected(const PGconn* connection, const std::string& place) {
  const std::string why = CollapseSpace(PQerrorMessage(connection));
  const bool ours = std::ranges::any_of(
      std::array{"password", "pg_hba.conf", "authentication", "does not exist", "permission denied",
                 "not permitted", "certificate", "private key", "SSL was required", "invalid "},
      [&](const char* sign) { return Contains(why, sign); });
  return Fail(ours ? Code::kFailed : Code::kBusy, "{}: {}", place, why);
}

// A server that waits for its standby does not notice a closed socket, and would run out of
// connections. The request may take as long as the server is unreachable.
void CancelInBackground(PGconn* connection) {
  std::thread([request = std::shared_ptr<PGcancel>(PQgetCancel(connection), PQfreeCancel)] {
    std::array<char, 256> why{};
    PQcancel(request.get(), why.data(), why.size());
  }).detach();
}

// In libpq's binary form.
class Parameters {
 public:
  explicit Parameters(SqlValues values) {
    owned_.reserve(values.size());  // So that nothing moves.
    for (const SqlValue& value : values) std::visit([this](auto one) { Add(one); }, value);
    formats.assign(values.size(), 1);
  }

  std::vector<Oid> types;
  std::vector<const char*> data;
  std::vector<int> sizes;
  std::vector<int> formats;

 private:
  void Add(std::nullptr_t) { Add(0, nullptr, 0); }
  void Add(Blob blob) { Add(kBytesType, blob.bytes); }
  void Add(std::string_view text) {
    Add(kTextType, NeedsEscapes(text) ? owned_.emplace_back(EscapeText(text)) : text);
  }
  void Add(std::int64_t number) {
    const std::uint64_t bytes = htobe64(static_cast<std::uint64_t>(number));
    Add(kBigintType, owned_.emplace_back(reinterpret_cast<const char*>(&bytes), sizeof bytes));
  }
  // A null pointer would be NULL, not an empty value.
  void Add(Oid type, std::string_view bytes) {
    Add(type, bytes.empty() ? "" : bytes.data(), bytes.size());
  }
  void Add(Oid type, const char* bytes, std::size_t size) {
    types.push_back(type);
    data.push_back(bytes);
    sizes.push_back(static_cast<int>(size));
  }

  std::vector<std::string> owned_;
};

std::string TextOfField(Oid type, std::string_view bytes) {
  if (type == kTextType) return UnescapeText(bytes);
  if (type != kBoolType && type != kIntegerType && type != kBigintType) return std::string(bytes);
  std::uint64_t number = static_cast<unsigned char>(bytes.front()) >= 0x80 ? UINT64_MAX : 0;
  for (const char byte : bytes) number = number << 8 | static_cast<unsigned char>(byte);
  return std::to_string(static_cast<std::int64_t>(number));
}

std::vector<Row> RowsOfAnswer(const PGresult* answer) {
  std::vector<Row> rows;
  if (PQntuples(answer) == 0) return rows;
  const auto names = std::make_shared<std::vector<std::string>>();
  for (int column = 0; column < PQnfields(answer); ++column)
    names->emplace_back(PQfname(answer, column));
  for (int row = 0; row < PQntuples(answer); ++row) {
    std::vector<Row::Field> fields(names->size());
    for (int column = 0; Row::Field & field : fields) {
      field.null = PQgetisnull(answer, row, column) != 0;
      const auto size = static_cast<std::size_t>(PQgetlength(answer, row, column));
      if (size > 0)
        field.text = TextOfField(PQftype(answer, column), {PQgetvalue(answer, row, column), size});
      ++column;
    }
    rows.emplace_back(names, std::move(fields));
  }
  return rows;
}

}  // namespace

// libpq uses no TLS on a Unix socket, whatever the mode.
std::string TlsModeOfUrl(const std::string& url) {
  if (std::string mode = OptionOfUrl(url, "sslmode"); !mode.empty()) return mode;
  const std::string hosts = HostsOfUrl(url);
  const bool loopback = hosts == "localhost" || hosts == "127.0.0.1" || hosts == "::1";
  return loopback ? "prefer" : "verify-full";
}

std::string PlaceOfUrl(const std::string& url) {
  const std::string hosts = HostsOfUrl(url);
  return "PostgreSQL " + (hosts.empty() || hosts.starts_with('/') ? "on this host" : "at " + hosts);
}

PostgresConnection::PostgresConnection(pg_conn* connection, std::string place)
    : connection_(connection, PQfinish), place_(std::move(place)) {}

Result<std::unique_ptr<PostgresConnection>> PostgresConnection::Open(
    const StorageSettings& settings) {
  std::string password;
  if (!settings.password_file.empty()) {
    const Result<std::string> secret = host::ReadSecret(settings.password_file);
    // Never kNotFound, which would mean that there is no queue.
    if (!secret.ok())
      return Fail(Code::kFailed, "storage.password_file: {}", secret.error().message);
    password = *secret;
  }
  const std::string tls_mode = TlsModeOfUrl(settings.url);
  // The URL overrides what comes before it.
  std::vector<const char*> keys;
  std::vector<const char*> values;
  for (const auto& [key, value] : std::initializer_list<std::pair<const char*, const char*>>{
           {"sslmode", tls_mode.c_str()},
           {"connect_timeout", "4"},
           {"tcp_user_timeout", "8000"},
           {"keepalives_idle", "5"},
           {"keepalives_interval", "2"},
           {"keepalives_count", "3"},
           {"target_session_attrs", "read-write"},
           {"fallback_application_name", "mailcell"},
           {"dbname", settings.url.c_str()},
           {"user", settings.user.c_str()},
           {"password", password.c_str()},
           {"client_encoding", "UTF8"},
           {nullptr, nullptr}}) {
    keys.push_back(key);
    values.push_back(value);
  }
  std::unique_ptr<PostgresConnection> opened(
      new PostgresConnection(PQconnectdbParams(keys.data(), values.data(), /*expand_dbname=*/1),
                             PlaceOfUrl(settings.url)));
  RETURN_IF_ERROR(opened->Configure());
  return opened;
}

Status PostgresConnection::Configure() {
  PGconn* connection = connection_.get();
  if (PQstatus(connection) != CONNECTION_OK) return NotConnected(connection, place_);
  if (constexpr int kOldest = 140000; PQserverVersion(connection) < kOldest)
    return Fail(Code::kFailed, "{} is older than version 14", place_);
  if (const char* encoding = PQparameterStatus(connection, "server_encoding");
      encoding == nullptr || std::string_view(encoding) != "UTF8") {
    return Fail(
        Code::kFailed,
        "{}: the database's encoding is not UTF8; make one with `createdb -E UTF8 -T template0`",
        place_);
  }
  PQsetNoticeProcessor(
      connection, [](void*, const char*) {}, nullptr);
  if (PQsetnonblocking(connection, 1) != 0 || PQenterPipelineMode(connection) == 0) return Lost();
  Add("SELECT current_setting('synchronous_commit') AS level");
  Add(kSessionSettings);
  ASSIGN_OR_RETURN(std::vector<Rows> answers, Finish(kGreetingPatience));
  durability_ = answers.at(0).at(0).Text("level");
  if (durability_ == "off") durability_ = "on";
  return {};
}

std::size_t PostgresConnection::Add(std::string_view sql, SqlValues parameters) {
  const Parameters given(parameters);
  const int count = static_cast<int>(parameters.size());
  std::string key;
  for (const Oid type : given.types) key += static_cast<char>(type);
  const auto [prepared, fresh] = prepared_.try_emplace(std::move(key.append(sql)));
  if (fresh) {
    prepared->second = std::to_string(prepared_.size());
    queued_ &= PQsendPrepare(connection_.get(), prepared->second.c_str(),
                             WithPostgresParameters(sql).c_str(), count, given.types.data()) != 0;
    batch_.push_back(false);
  }
  queued_ &=
      PQsendQueryPrepared(connection_.get(), prepared->second.c_str(), count, given.data.data(),
                          given.sizes.data(), given.formats.data(), /*resultFormat=*/1) != 0;
  batch_.push_back(true);
  return statements_++;
}

Result<PostgresConnection::Answer> PostgresConnection::NextAnswer(
    std::optional<Duration> patience) {
  PGconn* connection = connection_.get();
  while (PQisBusy(connection) != 0) {
    const int unsent = PQflush(connection);
    if (unsent < 0) return Lost();
    if (PQisBusy(connection) == 0) break;  // Sending may have read, too.
    pollfd watched{.fd = socket(),
                   .events = static_cast<short>(unsent > 0 ? POLLIN | POLLOUT : POLLIN)};
    timed_out_ = TEMP_FAILURE_RETRY(
                     poll(&watched, 1, patience ? static_cast<int>(patience->count()) : -1)) <= 0;
    if (timed_out_) {
      CancelInBackground(connection);
      return Fail(Code::kBusy, "{} does not answer", place_);
    }
    if (PQconsumeInput(connection) == 0) return Lost();
  }
  return Answer(PQgetResult(connection), PQclear);
}

Result<std::vector<PostgresConnection::Rows>> PostgresConnection::Finish(
    std::optional<Duration> patience) {
  succeeded_ = statements_ = 0;
  if (!queued_ || PQpipelineSync(connection_.get()) == 0) return Lost();
  std::vector<Rows> all;
  for (const bool runs : std::exchange(batch_, {})) {
    ASSIGN_OR_RETURN(const Answer answer, NextAnswer(patience));
    const ExecStatusType status = PQresultStatus(answer.get());
    if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK) return Refusal(answer.get());
    if (runs) all.push_back(RowsOfAnswer(answer.get()));
    succeeded_ = all.size();
    RETURN_IF_ERROR(NextAnswer(patience));  // Each statement's answers end with none.
  }
  ASSIGN_OR_RETURN(const Answer end, NextAnswer(patience));
  if (PQresultStatus(end.get()) != PGRES_PIPELINE_SYNC) return Refusal(end.get());
  return all;
}

Status PostgresConnection::RunScript(const std::string& sql) {
  PGconn* connection = connection_.get();
  if (PQexitPipelineMode(connection) == 0) return Lost();
  const Answer last(PQexec(connection, sql.c_str()), PQclear);
  const ExecStatusType status = PQresultStatus(last.get());
  if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK) return Refusal(last.get());
  return PQenterPipelineMode(connection) != 0 ? Status() : Lost();
}

Result<bool> PostgresConnection::Hear() {
  for (pollfd watched{.fd = socket(), .events = POLLIN}; poll(&watched, 1, 0) > 0;) {
    if (PQconsumeInput(connection_.get()) == 0) return Lost();
  }
  bool notified = false;
  while (PGnotify* notification = PQnotifies(connection_.get())) {
    PQfreemem(notification);
    notified = true;
  }
  return notified;
}

int PostgresConnection::socket() const { return PQsocket(connection_.get()); }

// Without the server's detail, which may quote a row.
Error PostgresConnection::Refusal(const pg_result* answer) {
  const char* state = PQresultErrorField(answer, PG_DIAG_SQLSTATE);
  const char* message = PQresultErrorField(answer, PG_DIAG_MESSAGE_PRIMARY);
  if (state == nullptr || message == nullptr) return Lost();
  const std::string_view code = state;
  // The session was ended: by a shutdown, by its administrator or for its silence.
  if (code.starts_with("08") || code.starts_with("57P") || code == "25P03")
    return Fail(Code::kBusy, "{}: {}", place_, message);
  state_ = code;
  if (code == "42501")
    return Fail(Code::kFailed, "{}: {}; the login {} lacks the role for this (see scaling.md)",
                place_, message, PQuser(connection_.get()));
  // A lost race, a lock, a time-out, a lack of resources, or a server that has become a standby.
  const bool passes = code.starts_with("40") || code == "55P03" || code == "57014" ||
                      code.starts_with("53") || code == "25006";
  return Fail(passes ? Code::kBusy : Code::kFailed, "{}: {}", place_, message);
}

Error PostgresConnection::Lost() const {
  std::string_view why = PQerrorMessage(connection_.get());
  return Fail(Code::kBusy, "{}: {}", place_, Trim(TakeLine(why)));
}

}  // namespace mailcell::storage::postgres
