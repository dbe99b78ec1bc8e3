#include "storage/sqlite/sqlite_database.h"

#include <fcntl.h>
#include <sqlite3.h>
#include <sys/inotify.h>
#include <sys/statvfs.h>

#include <system_error>
#include <thread>

#include "base/mapped.h"
#include "base/text.h"

namespace mailcell::storage::sqlite {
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

// Wake-ups between the processes of one host: a writer closes a file that inotify watches.
std::string BellFor(const std::string& state_dir, Work work) {
  return fmt::format("{}/{}.wake", state_dir, Name(work));
}

// Cannot fail: a wake-up that is lost costs only the wait for the next slow poll.
void WakeWatchers(const std::string& state_dir, Work work) {
  static_cast<void>(OpenFile(BellFor(state_dir, work), O_WRONLY | O_NOFOLLOW | O_NONBLOCK));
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

Row::Names ColumnNames(sqlite3_stmt* statement) {
  auto names = std::make_shared<std::vector<std::string>>();
  for (int i = 0; i < sqlite3_column_count(statement); ++i)
    names->emplace_back(sqlite3_column_name(statement, i));
  return names;
}

Row CurrentRow(sqlite3_stmt* statement, const Row::Names& names) {
  std::vector<Row::Field> fields(names->size());
  int column = 0;
  for (Row::Field& field : fields) {
    field.null = sqlite3_column_type(statement, column) == SQLITE_NULL;
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, column));
    field.text = std::string_view(
        bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement, column++)));
  }
  return {names, std::move(fields)};
}

void Reset(sqlite3_stmt* statement) {
  sqlite3_reset(statement);
  sqlite3_clear_bindings(statement);
}

// Each word is quoted, so that none is read as an operator.
std::string MatchExpression(const std::vector<std::string_view>& words) {
  const auto term = [](std::string_view word) {
    return '"' + ReplaceAll(word, "\"", "\"\"") + "\"*";
  };
  return Join(Mapped(words, term), " ");
}

constexpr StoreDialect kSqliteDialect{
    .clock = "began_at()",
    .indexed_by = "INDEXED BY {}",
    .mail_contains = "instr(lower(CAST(raw AS TEXT)), ?1) > 0",
    .index_words =
        "INSERT OR REPLACE INTO search (rowid, words) SELECT seq, ?2 FROM messages WHERE id = ?1",
    .searchable = [](std::string_view text) { return std::string(text); },
    .has_words = "seq IN (SELECT rowid FROM search WHERE search MATCH ?7)",
    .search_for = MatchExpression};

}  // namespace

class SqliteDatabase::Ongoing : public Transaction {
 public:
  explicit Ongoing(SqliteDatabase& database)
      : Transaction(kSqliteDialect, /*writes=*/false), database_(&database) {}
  using Transaction::wakes;

  const std::string& place() const override { return database_->place(); }

  std::optional<std::uint64_t> FreeBytes() override {
    struct statvfs disk {};
    if (statvfs(place().c_str(), &disk) != 0) return std::nullopt;
    std::optional<Row> pages = First("PRAGMA freelist_count");
    std::optional<Row> size = First("PRAGMA page_size");
    const std::int64_t unused =
        pages && size ? pages->Integer("freelist_count") * size->Integer("page_size") : 0;
    return disk.f_bavail * disk.f_frsize + static_cast<std::uint64_t>(unused);
  }

 private:
  Result<std::vector<Row>> Query(std::string_view sql, SqlValues parameters,
                                 When /*when*/) override {
    return database_->Query(sql, parameters);
  }
  Status Execute(const std::string& script) override { return database_->Execute(script.c_str()); }
  Result<std::int64_t> ReadClock() override { return database_->began_at_; }

  SqliteDatabase* database_;
};

Result<std::unique_ptr<SqliteDatabase>> SqliteDatabase::Open(const std::string& state_dir) {
  std::unique_ptr<SqliteDatabase> database(new SqliteDatabase(state_dir));
  if (sqlite3_open_v2(PathIn(state_dir).c_str(), &database->connection_,
                      SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr) != SQLITE_OK) {
    return database->LastError();
  }
  RETURN_IF_ERROR(database->Configure());
  return database;
}

Result<std::unique_ptr<SqliteDatabase>> SqliteDatabase::InMemory() {
  std::unique_ptr<SqliteDatabase> database(new SqliteDatabase("(memory)"));
  if (sqlite3_open_v2(":memory:", &database->connection_,
                      SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr) != SQLITE_OK) {
    return database->LastError();
  }
  RETURN_IF_ERROR(database->Execute("PRAGMA temp_store = MEMORY"));
  return database;
}

Status SqliteDatabase::Configure() {
  sqlite3_busy_handler(connection_, WaitForLock, nullptr);
  // SQLite's own 'now' moves on from one statement to the next.
  const auto began_at = [](sqlite3_context* call, int, sqlite3_value**) {
    sqlite3_result_int64(call, *static_cast<std::int64_t*>(sqlite3_user_data(call)));
  };
  if (sqlite3_create_function(connection_, "began_at", 0, SQLITE_UTF8 | SQLITE_DETERMINISTIC,
                              &began_at_, began_at, nullptr, nullptr) != SQLITE_OK)
    return LastError();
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

SqliteDatabase::~SqliteDatabase() {
  for (const auto& [sql, statement] : statements_) sqlite3_finalize(statement);
  sqlite3_close(connection_);
}

Result<Fd> SqliteDatabase::Watch(Work work) {
  const std::string bell = BellFor(state_dir_, work);
  RETURN_IF_ERROR(OpenFile(bell, O_RDONLY | O_CREAT | O_NOFOLLOW, 0660));
  Fd watch(inotify_init1(IN_CLOEXEC | IN_NONBLOCK));
  if (!watch.valid() || inotify_add_watch(watch.get(), bell.c_str(), IN_CLOSE_WRITE) < 0) {
    return SystemError("watch", bell);
  }
  return watch;
}

Status SqliteDatabase::Perform(Access access, const Step& step) {
  if (access == Access::kWriteInGroup) return RunInGroup(step);
  // A writer takes the lock at once: a reader that turns writer can fail without waiting.
  return RunTransaction(access == Access::kWrite ? "BEGIN IMMEDIATE" : "BEGIN", step);
}

Status SqliteDatabase::RunTransaction(const char* begin, const Step& body,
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
  began_at_ = Now().time_since_epoch().count();
  Ongoing transaction(*this);
  const bool wanted = body(transaction);
  if (!wanted || !transaction.fault().ok()) return transaction.fault();
  RETURN_IF_ERROR(Query("COMMIT", {}));
  for (const Work work : transaction.wakes()) WakeWatchers(state_dir_, work);
  return {};
}

// Whoever finds no commit under way makes one for all who wait. So a lone writer waits for nobody.
Status SqliteDatabase::RunInGroup(const Step& step) {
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

Status SqliteDatabase::CommitGroup(const std::vector<Member*>& group, Deadline give_up) try {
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

Result<std::vector<Row>> SqliteDatabase::Maintain(std::string_view sql,
                                                  std::initializer_list<SqlValue> parameters) {
  const std::lock_guard lock(mutex_);
  return Query(sql, parameters);
}

sqlite3_file* SqliteDatabase::file() {
  const std::lock_guard lock(mutex_);
  sqlite3_file* handle = nullptr;
  sqlite3_file_control(connection_, "main", SQLITE_FCNTL_FILE_POINTER, &handle);
  return handle;
}

Status SqliteDatabase::Execute(const char* sql) {
  if (sqlite3_exec(connection_, sql, nullptr, nullptr, nullptr) != SQLITE_OK) return LastError();
  return {};
}

Result<std::vector<Row>> SqliteDatabase::Query(std::string_view sql, SqlValues parameters) {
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
  Row::Names names;
  int step = SQLITE_ROW;
  while ((step = sqlite3_step(statement.get())) == SQLITE_ROW) {
    if (!names) names = ColumnNames(statement.get());
    rows.push_back(CurrentRow(statement.get(), names));
  }
  if (step != SQLITE_DONE) return LastError();
  return rows;
}

Error SqliteDatabase::LastError() const {
  const int code = sqlite3_errcode(connection_) & 0xFF;
  Error error = Fail(code == SQLITE_BUSY ? Code::kBusy : Code::kFailed, "{}: {}",
                     PathIn(state_dir_), sqlite3_errmsg(connection_));
  const int cause = sqlite3_system_errno(connection_);
  if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && cause != 0) {
    error.message += fmt::format(" ({})", std::generic_category().message(cause));
  }
  return error;
}

}  // namespace mailcell::storage::sqlite
