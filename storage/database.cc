#include "storage/database.h"

#include <sqlite3.h>

#include <system_error>
#include <thread>

#include "base/text.h"
#include "storage/wakeups.h"

namespace mailcell {
namespace {

// Waited once for our own threads and once for other processes. Together they stay inside the
// ten seconds that Sendmail gives a milter.
constexpr Duration kLockPatience = std::chrono::seconds(4);

// SQLite's own handler backs off to 100 ms, and so starves a writer that others keep overtaking.
int WaitForLock(void* /*unused*/, int waits) {
  thread_local Deadline deadline;
  if (waits == 0) deadline = DeadlineAfter(kLockPatience);
  std::this_thread::sleep_for(std::chrono::microseconds(waits < 100 ? 250 : 2000));
  return std::chrono::steady_clock::now() < deadline ? 1 : 0;
}

struct Binder {
  sqlite3_stmt* statement;
  int index;

  // A null pointer would bind NULL, not an empty value.
  static const char* DataOf(std::string_view bytes) { return bytes.empty() ? "" : bytes.data(); }

  int operator()(std::nullptr_t) const { return sqlite3_bind_null(statement, index); }
  int operator()(std::int64_t number) const { return sqlite3_bind_int64(statement, index, number); }
  int operator()(std::string_view text) const {
    return sqlite3_bind_text64(statement, index, DataOf(text), text.size(), nullptr, SQLITE_UTF8);
  }
  int operator()(Blob blob) const {
    return sqlite3_bind_blob64(statement, index, DataOf(blob.bytes), blob.bytes.size(), nullptr);
  }
};

Row CurrentRow(sqlite3_stmt* statement) {
  Row::Columns columns;
  for (int i = 0; i < sqlite3_column_count(statement); ++i) {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, i));
    const auto size = static_cast<std::size_t>(sqlite3_column_bytes(statement, i));
    columns.emplace(sqlite3_column_name(statement, i), std::string_view(bytes, size));
  }
  return Row(std::move(columns));
}

void Reset(sqlite3_stmt* statement) {
  sqlite3_reset(statement);
  sqlite3_clear_bindings(statement);
}

}  // namespace

std::string& Row::Text(std::string_view column) { return columns_.at(std::string(column)); }

std::int64_t Row::Integer(std::string_view column) {
  return ParseInteger(Text(column)).value_or(0);
}

std::vector<Row> Transaction::Run(std::string_view sql,
                                  std::initializer_list<SqlValue> parameters) {
  if (!fault_.ok()) return {};
  Result<std::vector<Row>> rows = database_->Query(sql, parameters);
  if (rows.ok()) return *std::move(rows);
  fault_ = rows.error();
  return {};
}

std::optional<Row> Transaction::First(std::string_view sql,
                                      std::initializer_list<SqlValue> parameters) {
  std::vector<Row> rows = Run(sql, parameters);
  if (rows.empty()) return std::nullopt;
  return std::move(rows.front());
}

void Transaction::RunScript(const std::string& sql) {
  if (fault_.ok()) fault_ = database_->Execute(sql.c_str());
}

const std::string& Transaction::state_dir() const { return database_->state_dir(); }

std::int64_t Transaction::now() {
  if (!now_) {
    auto row = First("SELECT CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER) AS now");
    now_ = row ? row->Integer("now") : 0;
  }
  return *now_;
}

Result<std::unique_ptr<Database>> Database::Open(const std::string& state_dir) {
  std::unique_ptr<Database> database(new Database(state_dir));
  if (sqlite3_open_v2(PathIn(state_dir).c_str(), &database->connection_,
                      SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr) != SQLITE_OK) {
    return database->LastError();
  }
  RETURN_IF_ERROR(database->Configure());
  return database;
}

Result<std::unique_ptr<Database>> Database::InMemory() {
  std::unique_ptr<Database> database(new Database("(memory)"));
  if (sqlite3_open_v2(":memory:", &database->connection_,
                      SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr) != SQLITE_OK) {
    return database->LastError();
  }
  RETURN_IF_ERROR(database->Execute("PRAGMA temp_store = MEMORY"));
  return database;
}

Status Database::Configure() {
  sqlite3_busy_handler(connection_, WaitForLock, nullptr);
  // When two processes turn a new file to WAL at once, one is refused without a wait.
  Result<std::vector<Row>> mode = Query("PRAGMA journal_mode = WAL", {});
  for (int waits = 0; !mode.ok() && mode.error().code == Code::kBusy && waits < 3; ++waits) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    mode = Query("PRAGMA journal_mode = WAL", {});
  }
  RETURN_IF_ERROR(mode);
  if (mode->at(0).Text("journal_mode") != "wal") {
    return Fail(Code::kFailed, "{} is on a file system without shared memory; use a local one",
                state_dir_);
  }
  // With less than FULL, a power cut could lose mail that we have accepted (G1).
  return Execute(
      "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
      "PRAGMA trusted_schema = OFF; PRAGMA journal_size_limit = 67108864");
}

Database::~Database() {
  for (const auto& [sql, statement] : statements_) sqlite3_finalize(statement);
  sqlite3_close(connection_);
}

Status Database::RunTransaction(const char* begin, const Step& body,
                                std::optional<Deadline> give_up) {
  const std::unique_lock lock(
      mutex_, give_up ? *give_up - std::chrono::steady_clock::now() : kLockPatience);
  if (!lock) return Fail(Code::kBusy, "{}: database is locked", PathIn(state_dir_));
  // Runs however we leave, so that not even an exception leaves the write lock held.
  const std::unique_ptr<sqlite3, void (*)(sqlite3*)> rollback(connection_, [](sqlite3* open) {
    if (sqlite3_get_autocommit(open) == 0) {
      sqlite3_exec(open, "ROLLBACK", nullptr, nullptr, nullptr);
    }
  });
  // An open file that has lost its name still takes commits, which nobody would ever see (G1).
  int moved = 0;
  sqlite3_file_control(connection_, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
  if (moved != 0) {
    return Fail(Code::kFailed, "{} was removed or replaced; restart the service",
                PathIn(state_dir_));
  }
  RETURN_IF_ERROR(Query(begin, {}));
  Transaction transaction(*this);
  const bool wanted = body(transaction);
  if (!wanted || !transaction.fault_.ok()) return transaction.fault_;
  RETURN_IF_ERROR(Query("COMMIT", {}));
  for (const Work work : transaction.wakes_) WakeWatchers(state_dir_, work);
  return {};
}

// Whoever finds no commit under way makes one for all who wait. So a lone writer waits for nobody.
Status Database::RunInGroup(const Step& step) {
  Member me{&step};
  const Deadline give_up = DeadlineAfter(kLockPatience);
  std::unique_lock lock(group_mutex_);
  next_group_.push_back(&me);
  const auto may_go_on = [&] { return me.outcome || !committing_; };
  if (!committed_.wait_until(lock, give_up, may_go_on)) {
    if (std::erase(next_group_, &me) > 0)
      return Fail(Code::kBusy, "{}: database is locked", PathIn(state_dir_));
    committed_.wait(lock, may_go_on);
  }
  if (me.outcome) return *me.outcome;

  committing_ = true;
  const std::vector<Member*> group = std::exchange(next_group_, {});
  lock.unlock();
  Status outcome = CommitGroup(group, give_up);
  lock.lock();
  for (Member* member : group) member->outcome = outcome;
  committing_ = false;
  committed_.notify_all();
  return outcome;
}

Status Database::CommitGroup(const std::vector<Member*>& group, Deadline give_up) try {
  return RunTransaction(
      "BEGIN IMMEDIATE",
      [&](Transaction& tx) {
        if (group.size() == 1) return (*group.front()->step)(tx);
        for (const Member* member : group) {
          tx.Run("SAVEPOINT member");
          if (!(*member->step)(tx)) tx.Run("ROLLBACK TO member");
          tx.Run("RELEASE member");
        }
        return true;
      },
      give_up);
} catch (const std::exception& error) {
  return Fail(Code::kFailed, "{}: {}", PathIn(state_dir_), error.what());
}

Result<std::vector<Row>> Database::Maintain(std::string_view sql,
                                            std::initializer_list<SqlValue> parameters) {
  const std::lock_guard lock(mutex_);
  return Query(sql, parameters);
}

Status Database::Execute(const char* sql) {
  if (sqlite3_exec(connection_, sql, nullptr, nullptr, nullptr) != SQLITE_OK) return LastError();
  return {};
}

Result<std::vector<Row>> Database::Query(std::string_view sql,
                                         std::initializer_list<SqlValue> parameters) {
  auto prepared = statements_.find(sql);
  if (prepared == statements_.end()) {
    sqlite3_stmt* fresh = nullptr;
    if (sqlite3_prepare_v2(connection_, sql.data(), static_cast<int>(sql.size()), &fresh,
                           nullptr) != SQLITE_OK) {
      return LastError();
    }
    prepared = statements_.emplace(sql, fresh).first;
  }
  const std::unique_ptr<sqlite3_stmt, void (*)(sqlite3_stmt*)> statement(prepared->second, Reset);
  int index = 0;
  for (const SqlValue& value : parameters) {
    if (std::visit(Binder{statement.get(), ++index}, value) != SQLITE_OK) return LastError();
  }
  std::vector<Row> rows;
  int step = SQLITE_ROW;
  while ((step = sqlite3_step(statement.get())) == SQLITE_ROW) {
    rows.push_back(CurrentRow(statement.get()));
  }
  if (step != SQLITE_DONE) return LastError();
  return rows;
}

Error Database::LastError() const {
  const int code = sqlite3_errcode(connection_) & 0xFF;
  Error error = Fail(code == SQLITE_BUSY ? Code::kBusy : Code::kFailed, "{}: {}",
                     PathIn(state_dir_), sqlite3_errmsg(connection_));
  const int cause = sqlite3_system_errno(connection_);
  if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && cause != 0) {
    error.message += fmt::format(" ({})", std::generic_category().message(cause));
  }
  return error;
}

}  // namespace mailcell
