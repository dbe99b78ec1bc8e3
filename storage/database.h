// SQLite or PostgreSQL, behind whole transactions. Only storage/ includes this.
//
// SQLite has one writer at a time. PostgreSQL has many, and each statement sees what was committed
// before it. So a writer locks what its decision rests on, and then reads it.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/fd.h"
#include "base/result.h"
#include "storage/dialect.h"
#include "storage/queue/records.h"

namespace mailcell::storage {

struct Blob {
  std::string_view bytes;
};

using SqlValue = std::variant<std::nullptr_t, std::int64_t, std::string_view, Blob>;
using SqlValues = std::span<const SqlValue>;
inline SqlValue Flag(bool value) { return std::int64_t{value ? 1 : 0}; }

// NULL reads as an empty string and as 0.
class Row {
 public:
  using Names = std::shared_ptr<const std::vector<std::string>>;
  struct Field {
    std::string text;
    bool null = false;
  };
  Row(Names names, std::vector<Field> fields)
      : names_(std::move(names)), fields_(std::move(fields)) {}

  std::string& Text(std::string_view column) { return Find(column).text; }
  std::int64_t Integer(std::string_view column);
  bool IsNull(std::string_view column) { return Find(column).null; }

 private:
  Field& Find(std::string_view column);

  Names names_;
  std::vector<Field> fields_;
};

// After a statement fails the later ones do nothing and return no rows, and the transaction ends
// with that fault, whatever its body returns.
class Transaction {
 public:
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  virtual ~Transaction() = default;

  // `sql` is one statement with parameters ?1, ?2, ... One that gives no rows may be sent only with
  // the next one that does.
  std::vector<Row> Run(std::string_view sql, SqlValues parameters);
  std::vector<Row> Run(std::string_view sql, std::initializer_list<SqlValue> parameters = {}) {
    return Run(sql, SqlValues(parameters));
  }
  std::optional<Row> First(std::string_view sql, std::initializer_list<SqlValue> parameters = {});
  // For the rows that all writers change. It may be put off until the commit, so that their locks
  // are never held while the database waits for us.
  void RunLast(std::string_view sql, SqlValues parameters) { Submit(sql, parameters, When::kLast); }
  void RunLast(std::string_view sql, std::initializer_list<SqlValue> parameters = {}) {
    RunLast(sql, SqlValues(parameters));
  }
  void RunScript(const std::string& sql);

  // These keep other writers that ask for the same waiting, and do nothing in a reader.
  void LockMessage(const std::string& id);
  void Lock(std::string_view kind, std::string_view name = {});
  // For a message that a statement of this transaction has locked.
  void NoteLocked(const std::string& id) { locked_.insert(id); }

  // Milliseconds since 1970 by the database's clock, the same throughout the transaction.
  std::int64_t now();
  // Wakes the workers of all processes, once this has committed.
  void Wake(Work work) { wakes_.insert(work); }

  // For work that grows with the store: lifts the limits on time.
  virtual void TakeYourTime() {}
  // Whether it ends only when no crash can undo what it has written or seen. By default a writer
  // does and a reader does not.
  virtual void AwaitDurability(bool /*wanted*/) {}
  // True for a few seconds after the server was away, when nobody could renew a lease.
  virtual bool FollowsOutage() const { return false; }
  // On the disk, and unused within the database. Nothing if only the server's host knows.
  virtual std::optional<std::uint64_t> FreeBytes() { return std::nullopt; }

  const StoreDialect& dialect() const { return *dialect_; }
  // Names the database in a message.
  virtual const std::string& place() const = 0;
  const Status& fault() const { return fault_; }

 protected:
  enum class When { kNow, kWithTheNext, kLast };

  Transaction(const StoreDialect& dialect, bool writes) : dialect_(&dialect), writes_(writes) {}
  const std::set<Work>& wakes() const { return wakes_; }

 private:
  // Only kNow need give rows.
  virtual Result<std::vector<Row>> Query(std::string_view sql, SqlValues parameters, When when) = 0;
  virtual Status Execute(const std::string& script) = 0;
  virtual Result<std::int64_t> ReadClock() = 0;

  std::vector<Row> Submit(std::string_view sql, SqlValues parameters, When when);

  const StoreDialect* dialect_;
  bool writes_;
  Status fault_;
  std::optional<std::int64_t> now_;
  std::set<Work> wakes_;
  std::set<std::string> locked_;
};

class Database {
 public:
  Database() = default;
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  virtual ~Database() = default;

  // `body` takes a Transaction& and returns a Status or a Result. An error rolls back. It runs
  // again if it has lost a race or its connection, so it must leave no other trace.
  template <typename Body>
  auto Read(const Body& body) {
    return Transact(Access::kRead, body);
  }
  // A Read of one statement, which needs no snapshot of its own.
  template <typename Body>
  auto Glance(const Body& body) {
    return Transact(Access::kGlance, body);
  }
  template <typename Body>
  auto Write(const Body& body) {
    return Transact(Access::kWrite, body);
  }
  // The same, but the bodies of threads that wait together may share a commit, and so a sync. An
  // error that one returns rolls back only its own part. It may run on another of those threads.
  template <typename Body>
  auto WriteInGroup(const Body& body) {
    return Transact(Access::kWriteInGroup, body);
  }
  // For long work. Calls `step` with 0, 1, 2, ... until it returns false, in short Writes with
  // pauses for other writers. A number comes again if its Write does. Returns the last one.
  Result<std::size_t> WriteInSteps(
      const std::function<Result<bool>(Transaction&, std::size_t)>& step);

  // See the calls of Store that have these names.
  virtual Result<Fd> Watch(Work work) = 0;
  virtual Status SweepErased() = 0;
  // Fills the empty SQLite file in `folder` from one snapshot, and keeps no writer waiting.
  virtual Status CopyTo(const std::string& folder) = 0;

  virtual const std::string& place() const = 0;

 protected:
  enum class Access { kGlance, kRead, kWrite, kWriteInGroup };
  // Returns whether its changes are wanted.
  using Step = std::function<bool(Transaction&)>;

 private:
  virtual Status Perform(Access access, const Step& step) = 0;

  template <typename Body>
  std::invoke_result_t<Body, Transaction&> Transact(Access access, const Body& body) {
    std::optional<std::invoke_result_t<Body, Transaction&>> outcome;
    const Status status =
        Perform(access, [&](Transaction& tx) { return outcome.emplace(body(tx)).ok(); });
    if (!status.ok()) return status.error();
    return *std::move(outcome);
  }
};

}  // namespace mailcell::storage
