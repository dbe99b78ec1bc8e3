#include "tests/system/released/released_host.h"

#include <fcntl.h>
#include <sqlite3.h>

#include <algorithm>
#include <memory>
#include <stdexcept>

#include <fmt/core.h>

#include "base/text.h"

namespace mailcell::released {
namespace {

using namespace std::chrono_literals;

constexpr const char* kProgram = MAILCELL_BUILD_DIR "/mailcell";
constexpr const char* kDatabasePassword = "for a test's own server";

// Not by the text of CREATE TABLE, which differs when a column was added later.
constexpr const char* kShapeOfSqlite = R"(
  SELECT t.name, c.name AS part, json_array(c.type, c."notnull", c.dflt_value, c.pk) AS form
    FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'
  UNION ALL SELECT i.name, c.seqno, c.name
    FROM sqlite_schema i, pragma_index_info(i.name) c WHERE i.type = 'index' AND i.sql NOTNULL
  UNION ALL SELECT name, type, tbl_name FROM sqlite_schema WHERE type = 'trigger')";

constexpr const char* kShapeOfPostgres = R"(
  WITH ours AS (SELECT * FROM pg_class WHERE relnamespace = 'mailcell_queue'::regnamespace)
  SELECT concat_ws(' ', table_name, column_name, data_type, is_nullable, column_default) AS part
    FROM information_schema.columns WHERE table_schema = 'mailcell_queue'
  UNION ALL SELECT regexp_replace(indexdef, 'INDEX \S+', 'INDEX')
    FROM pg_indexes WHERE schemaname = 'mailcell_queue'
  UNION ALL SELECT relname || ' ' || pg_get_constraintdef(c.oid)
    FROM pg_constraint c JOIN ours ON ours.oid = conrelid
  UNION ALL SELECT pg_get_triggerdef(t.oid) || ' ' || tgenabled::text
    FROM pg_trigger t JOIN ours ON ours.oid = tgrelid WHERE NOT tgisinternal
  UNION ALL SELECT concat(pg_get_functiondef(oid), proowner::regrole, proacl)
    FROM pg_proc WHERE pronamespace = 'mailcell_queue'::regnamespace
  UNION ALL SELECT relname || ' ' || unnest(relacl)::text FROM ours
  UNION ALL SELECT relname || ' ' || attname || ' ' || unnest(attacl)::text
    FROM pg_attribute JOIN ours ON ours.oid = attrelid WHERE NOT attisdropped)";

Record ValueIn(sqlite3_stmt* statement, int column) {
  const int type = sqlite3_column_type(statement, column);
  if (type == SQLITE_NULL) return nullptr;
  if (type == SQLITE_INTEGER) return sqlite3_column_int64(statement, column);
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, column));
  const std::string text(bytes, bytes + sqlite3_column_bytes(statement, column));
  if (type != SQLITE_BLOB) return text;
  std::string hex = "\\x";
  for (const char byte : text) hex += fmt::format("{:02x}", static_cast<unsigned char>(byte));
  return hex;
}

}  // namespace

std::string SavedPath(const std::string& name) {
  return MAILCELL_SOURCE_DIR "/tests/data/released/0.1.0/" + name;
}

std::string Saved(const std::string& name) {
  if (name.ends_with(".gz")) return Must(OutputOf({.argv = {"gzip", "-dc", SavedPath(name)}}));
  return Must(ReadFile(SavedPath(name)));
}

std::vector<Record> ParseLines(const std::string& json_lines) {
  std::vector<Record> records;
  for (const std::string_view line : Split(json_lines, '\n'))
    records.push_back(Record::parse(line));
  return records;
}

std::vector<Record> QuerySqlite(const std::string& file, const std::string& script) {
  sqlite3* database = nullptr;
  const int opened = sqlite3_open(file.c_str(), &database);
  const std::unique_ptr<sqlite3, int (*)(sqlite3*)> closer(database, sqlite3_close);
  const auto require = [&](bool worked) {
    if (!worked) throw std::runtime_error(fmt::format("{}: {}", file, sqlite3_errmsg(database)));
  };
  require(opened == SQLITE_OK);
  std::vector<Record> rows;
  for (const char* rest = script.c_str(); *rest != '\0';) {
    sqlite3_stmt* statement = nullptr;
    require(sqlite3_prepare_v2(database, rest, -1, &statement, &rest) == SQLITE_OK);
    if (statement == nullptr) continue;
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> ender(statement, sqlite3_finalize);
    int step = 0;
    while ((step = sqlite3_step(statement)) == SQLITE_ROW) {
      Record& row = rows.emplace_back();
      for (int column = 0; column < sqlite3_column_count(statement); ++column)
        row[sqlite3_column_name(statement, column)] = ValueIn(statement, column);
    }
    require(step == SQLITE_DONE);
  }
  return rows;
}

Records RowsOfSqlite(const std::string& file) {
  Records rows;
  // The shadow tables of the search index are SQLite's own.
  for (const Record& table : QuerySqlite(file,
                                         "SELECT name, type FROM pragma_table_list WHERE type <> "
                                         "'shadow' AND name NOT GLOB 'sqlite_*'")) {
    const std::string name = table.at("name");
    rows[name] = QuerySqlite(
        file,
        fmt::format("SELECT {}* FROM {}", table.at("type") == "virtual" ? "rowid, " : "", name));
  }
  return rows;
}

ReleasedHost::ReleasedHost() {
  Write("mailcell.toml", Config("review"));
  // Stand-ins for the MTA and the shop, which note what they are given.
  Write("sendmail",
        fmt::format(R"(#!/bin/sh
for recipient; do :; done
cat >'{0}'/"$recipient"
echo "$recipient" >>'{0}/sent'
)",
                    folder_.path()),
        0700);
  Write("run-action", fmt::format("#!/bin/sh\ncat >>'{}'\n", Path("acted")), 0700);
  Write("sent", "");
  Write("acted", "");
}

void ReleasedHost::LoadSqlite(const std::string& dump) {
  Must(MakeDirectories(Path("state"), 0700));
  QuerySqlite(SqliteFile(), Saved(dump) + "PRAGMA journal_mode = WAL");
}

void ReleasedHost::LoadPostgres(const std::string& dump) {
  UsePostgres();
  server_->Sql(Saved(dump), "mailcell");
}

void ReleasedHost::UsePostgres() {
  server_.emplace();
  server_->Sql(Saved("postgresql/roles.sql") +
               fmt::format("ALTER ROLE mailcell_owner PASSWORD $${0}$$;"
                           "CREATE ROLE review LOGIN PASSWORD $${0}$$ IN ROLE mailcell_review;"
                           "CREATE ROLE dispatch LOGIN PASSWORD $${0}$$ IN ROLE mailcell_dispatch;",
                           kDatabasePassword));
  Write("password", kDatabasePassword);
  Write("mailcell.toml", Config("review"));
}

std::string ReleasedHost::UnpackBackup() const {
  Write("released.db", Saved("backup/mailcell.db.gz"));
  return Path("released.db");
}

void ReleasedHost::Write(const std::string& name, const std::string& content, unsigned mode) const {
  Must(MakeDirectories(DirectoryOf(Path(name))));
  Must(ReplaceFile(Path(name), content, mode));
}

std::string ReleasedHost::Config(const std::string& rights) const {
  if (!server_) return Saved("mailcell.toml");
  return Saved("mailcell.toml") + fmt::format("[storage]\nurl = '{}'\npassword_file = 'password'\n",
                                              server_->Url(rights, "mailcell"));
}

Output ReleasedHost::Try(const std::vector<std::string>& arguments,
                         const std::string& input) const {
  Command command{.argv = {kProgram}};
  command.argv.insert(command.argv.end(), arguments.begin(), arguments.end());
  if (std::ranges::count(arguments, "--user") > 0)
    command.argv.insert(command.argv.end(), {"--password-file", Path("password")});
  command.argv.insert(command.argv.end(), {"--config", Path("mailcell.toml")});
  return Must(RunCommand(command, input, 2min));
}

std::string ReleasedHost::Run(const std::vector<std::string>& arguments,
                              const std::string& input) const {
  const Output output = Try(arguments, input);
  if (output.exit.succeeded()) return output.out;
  throw std::runtime_error(
      fmt::format("mailcell {} {}: {}", Join(arguments, " "), output.exit.Describe(), output.err));
}

Process ReleasedHost::Serve(const std::string& role, const std::string& rights,
                            const std::string& more_config) const {
  Write("serve.toml", Config(rights) + more_config);
  const Fd log = Must(OpenFile(Path("log"), O_WRONLY | O_CREAT | O_TRUNC, 0600));
  Process service = Must(
      Process::Start({.argv = {kProgram, "serve", "--role", role, "--config", Path("serve.toml")},
                      .fds = {-1, log.get(), log.get()}}));
  const Deadline deadline = DeadlineAfter(2min);
  while (!Contains('\n' + Must(ReadFile(Path("log"))), "\nready")) {
    if (service.WaitUntil(DeadlineAfter(50ms)) || Deadline::clock::now() > deadline)
      throw std::runtime_error("the service did not start: " + Must(ReadFile(Path("log"))));
  }
  return service;
}

void ReleasedHost::Sql(const std::string& script) const {
  if (server_) {
    server_->Sql("SET search_path = mailcell_queue; " + script, "mailcell");
  } else {
    QuerySqlite(SqliteFile(), script);
  }
}

std::vector<Record> ReleasedHost::Query(const std::string& select) const {
  if (!server_) return QuerySqlite(SqliteFile(), select);
  return ParseLines(
      server_->Sql(fmt::format("SELECT to_jsonb(found) FROM ({}) found", select), "mailcell"));
}

Records ReleasedHost::Rows() const {
  if (!server_) return RowsOfSqlite(SqliteFile());
  // In one go, since each query starts a psql.
  std::vector<std::string> selects;
  Records rows;
  for (const Record& table :
       Query("SELECT tablename FROM pg_tables WHERE schemaname = 'mailcell_queue'")) {
    const std::string name = table.at("tablename");
    rows[name] = {};
    selects.push_back(
        fmt::format("SELECT '{0}' AS name, to_jsonb(t) AS whole FROM mailcell_queue.{0} t", name));
  }
  for (const Record& row : Query(Join(selects, " UNION ALL ")))
    rows[row.at("name")].push_back(row.at("whole"));
  return rows;
}

std::vector<std::string> ReleasedHost::Shape() const {
  std::vector<std::string> parts;
  for (const Record& part : Query(server_ ? kShapeOfPostgres : kShapeOfSqlite))
    parts.push_back(part.dump());
  std::ranges::sort(parts);
  return parts;
}

}  // namespace mailcell::released
