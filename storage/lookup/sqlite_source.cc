#include <sqlite3.h>

#include <memory>

#include "base/text.h"
#include "storage/lookup/placeholders.h"
#include "storage/lookup/row_collector.h"
#include "storage/lookup/sources.h"

namespace mailcell::storage::lookup {
namespace {

constexpr int kStepsBetweenClockChecks = 1000;
constexpr int kLargestValueBytes = 16 << 20;
constexpr int kLockRetryMs = 10;

// A connection that can only read, and one query on it.
class Reader {
 public:
  Reader(const SqliteSource& source, Deadline deadline) : source_(&source), deadline_(deadline) {}

  Status Prepare() {
    ASSIGN_OR_RETURN(statement_, ParseStatement(source_->query, SqlDialect::kSqlite));
    sqlite3* opened = nullptr;
    const int code = sqlite3_open_v2(source_->path.c_str(), &opened, SQLITE_OPEN_READONLY, nullptr);
    connection_.reset(opened);
    if (code != SQLITE_OK) return LastError();
    sqlite3_limit(opened, SQLITE_LIMIT_ATTACHED, 0);
    sqlite3_limit(opened, SQLITE_LIMIT_LENGTH, kLargestValueBytes);
    // Else "emial" in double quotes is a string, and no error.
    sqlite3_db_config(opened, SQLITE_DBCONFIG_DQS_DML, 0, nullptr);
    sqlite3_progress_handler(opened, kStepsBetweenClockChecks, IsLate, this);
    sqlite3_busy_handler(opened, WaitForLock, this);
    sqlite3_stmt* prepared = nullptr;
    sqlite3_prepare_v2(opened, statement_.sql.c_str(), -1, &prepared, nullptr);
    query_.reset(prepared);
    if (!query_) return LastError();
    if (sqlite3_stmt_readonly(prepared) == 0 || sqlite3_column_count(prepared) == 0) {
      return Fail(Code::kFailed, "the query must only read, as a SELECT does");
    }
    return {};
  }

  Status Bind(const LookupRequest& request) {
    int number = 0;
    for (const std::string& name : statement_.parameters) {
      ASSIGN_OR_RETURN(const ArgumentValue value, request.Value(name));
      if (BindOne(++number, value) != SQLITE_OK) return LastError();
    }
    return {};
  }

  std::vector<std::string> Columns() const {
    std::vector<std::string> names(static_cast<std::size_t>(sqlite3_column_count(query_.get())));
    int column = 0;
    for (std::string& name : names) name = sqlite3_column_name(query_.get(), column++);
    return names;
  }

  Result<Rows> Read(const LookupLimits& limits) {
    ASSIGN_OR_RETURN(RowCollector rows, RowCollector::Make(Columns(), limits));
    int code = sqlite3_step(query_.get());
    while (code == SQLITE_ROW && rows.Add(Values())) code = sqlite3_step(query_.get());
    if (code != SQLITE_ROW && code != SQLITE_DONE) return LastError();
    return std::move(rows).Finish();
  }

 private:
  static int IsLate(void* reader) {
    return Deadline::clock::now() >= static_cast<Reader*>(reader)->deadline_ ? 1 : 0;
  }

  static int WaitForLock(void* reader, int /*tries*/) {
    sqlite3_sleep(kLockRetryMs);
    return IsLate(reader) == 0 ? 1 : 0;
  }

  int BindOne(int number, const ArgumentValue& value) {
    if (const auto* text = std::get_if<std::string>(&value)) {
      return sqlite3_bind_text64(query_.get(), number, text->data(), text->size(), SQLITE_TRANSIENT,
                                 SQLITE_UTF8);
    }
    if (const bool* truth = std::get_if<bool>(&value)) {
      return sqlite3_bind_int(query_.get(), number, *truth ? 1 : 0);
    }
    return sqlite3_bind_int64(query_.get(), number, std::get<std::int64_t>(value));
  }

  std::vector<std::string_view> Values() const {
    std::vector<std::string_view> values(
        static_cast<std::size_t>(sqlite3_column_count(query_.get())));
    int column = 0;
    for (std::string_view& value : values) {
      const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(query_.get(), column));
      value = {text, static_cast<std::size_t>(sqlite3_column_bytes(query_.get(), column++))};
    }
    return values;
  }

  Error LastError() const {
    const int code = sqlite3_errcode(connection_.get());
    if (code == SQLITE_INTERRUPT) return Fail(Code::kTimeout, "the query ran out of time");
    return Fail(code == SQLITE_BUSY ? Code::kBusy : Code::kFailed, "{}: {}", source_->path,
                sqlite3_errmsg(connection_.get()));
  }

  const SqliteSource* source_;
  Deadline deadline_;
  Statement statement_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_{nullptr, sqlite3_close};
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> query_{nullptr, sqlite3_finalize};
};

}  // namespace

Result<Rows> Fetch(const SqliteSource& source, const LookupRequest& request) {
  Reader reader(source, request.deadline);
  RETURN_IF_ERROR(reader.Prepare());
  RETURN_IF_ERROR(reader.Bind(request));
  return reader.Read(request.limits);
}

Result<std::string> Probe(const SqliteSource& source, Deadline deadline) {
  Reader reader(source, deadline);
  RETURN_IF_ERROR(reader.Prepare());
  return "gives " + Join(reader.Columns(), ", ");
}

}  // namespace mailcell::storage::lookup
