#include "storage/database.h"

#include <algorithm>
#include <thread>

#include "base/text.h"
#include "base/time.h"

namespace mailcell::storage {
namespace {

constexpr double kShortWriteMs = 50;
// Several times as long as a writer of SQLite sleeps between two tries for the lock.
constexpr Duration kPauseForOthers = std::chrono::milliseconds(10);

bool GivesRows(std::string_view sql) {
  const bool changes =
      sql.starts_with("INSERT ") || sql.starts_with("UPDATE ") || sql.starts_with("DELETE ");
  return !changes || Contains(sql, " RETURNING ");
}

}  // namespace

Row::Field& Row::Find(std::string_view column) {
  return fields_.at(static_cast<std::size_t>(std::ranges::find(*names_, column) - names_->begin()));
}

std::int64_t Row::Integer(std::string_view column) {
  return ParseInteger(Text(column)).value_or(0);
}

std::vector<Row> Transaction::Submit(std::string_view sql, SqlValues parameters, When when) {
  if (!fault_.ok()) return {};
  Result<std::vector<Row>> rows = Query(sql, parameters, when);
  if (rows.ok()) return *std::move(rows);
  fault_ = rows.error();
  return {};
}

std::vector<Row> Transaction::Run(std::string_view sql, SqlValues parameters) {
  return Submit(sql, parameters, GivesRows(sql) ? When::kNow : When::kWithTheNext);
}

std::optional<Row> Transaction::First(std::string_view sql,
                                      std::initializer_list<SqlValue> parameters) {
  std::vector<Row> rows = Run(sql, parameters);
  if (rows.empty()) return std::nullopt;
  return std::move(rows.front());
}

void Transaction::RunScript(const std::string& sql) {
  if (fault_.ok()) fault_ = Execute(sql);
}

void Transaction::LockMessage(const std::string& id) {
  if (!writes_ || dialect_->lock_message.empty() || !locked_.insert(id).second) return;
  Submit(dialect_->lock_message, std::array{SqlValue(id)}, When::kWithTheNext);
}

void Transaction::Lock(std::string_view kind, std::string_view name) {
  if (!writes_ || dialect_->lock_name.empty()) return;
  const std::string key = fmt::format("mailcell {} {}", kind, name);
  if (locked_.insert(key).second)
    Submit(dialect_->lock_name, std::array{SqlValue(key)}, When::kWithTheNext);
}

std::int64_t Transaction::now() {
  if (!now_ && fault_.ok()) {
    const Result<std::int64_t> clock = ReadClock();
    if (clock.ok()) {
      now_ = *clock;
    } else {
      fault_ = clock.error();
    }
  }
  return now_.value_or(0);
}

Result<std::size_t> Database::WriteInSteps(
    const std::function<Result<bool>(Transaction&, std::size_t)>& step) {
  for (std::size_t done = 0;; std::this_thread::sleep_for(kPauseForOthers)) {
    bool more = true;
    const auto go_on = [&](Transaction& tx) -> Result<std::size_t> {
      const Stopwatch watch;
      std::size_t next = done;
      do {
        ASSIGN_OR_RETURN(more, step(tx, next));
        if (more) ++next;
      } while (more && tx.fault().ok() && watch.ElapsedMs() < kShortWriteMs);
      return next;
    };
    ASSIGN_OR_RETURN(done, Write(go_on));
    if (!more) return done;
  }
}

}  // namespace mailcell::storage
