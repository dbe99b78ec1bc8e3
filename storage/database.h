// SQLite, behind whole transactions. Only storage/ includes this.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/result.h"
#include "storage/records.h"

struct sqlite3;
struct sqlite3_stmt;

namespace mailcell {

struct Blob {
  std::string_view bytes;
};

using SqlValue = std::variant<std::nullptr_t, std::int64_t, std::string_view, Blob>;
inline SqlValue Flag(bool value) { return std::int64_t{value ? 1 : 0}; }

// NULL reads as an empty string and as 0.
class Row {
 public:
  using Columns = std::map<std::string, std::string, std::less<>>;
  explicit Row(Columns columns) : columns_(std::move(columns)) {}

  std::string& Text(std::string_view column);
  std::int64_t Integer(std::string_view column);

 private:
  Columns columns_;
};

class Database;

// After a statement fails the later ones do nothing and return no rows, and the transaction ends
// with that fault, whatever its body returns.
class Transaction {
 public:
  // `sql` is one statement with parameters ?1, ?2, ...
  std::vector<Row> Run(std::string_view sql, std::initializer_list<SqlValue> parameters = {});
  std::optional<Row> First(std::string_view sql, std::initializer_list<SqlValue> parameters = {});
  void RunScript(const std::string& sql);

  // Milliseconds since 1970 by the database's clock, the same throughout the transaction.
  std::int64_t now();
  const std::string& state_dir() const;

  // Wakes the workers of all processes, once this has committed.
  void Wake(Work work) { wakes_.insert(work); }

 private:
  friend class Database;
  explicit Transaction(Database& database) : database_(&database) {}

  Database* database_;
  Status fault_;
  std::optional<std::int64_t> now_;
  std::set<Work> wakes_;
};

class Database {
 public:
  static std::string PathIn(const std::string& state_dir) { return state_dir + "/mailcell.db"; }
  // The file must exist.
  static Result<std::unique_ptr<Database>> Open(const std::string& state_dir);
  // An empty one that is never written to disk.
  static Result<std::unique_ptr<Database>> InMemory();
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database();

  // `body` takes a Transaction& and returns a Status or a Result. An error rolls back.
  template <typename Body>
  auto Read(const Body& body) {
    return Transact("BEGIN", body);
  }
  // Takes the write lock at once: a reader that turns writer can fail without waiting.
  template <typename Body>
  auto Write(const Body& body) {
    return Transact("BEGIN IMMEDIATE", body);
  }

  // The same, but the bodies of threads that wait together share a commit, and so a sync. An error
  // that one returns rolls back only its own part. It may run on another of those threads.
  template <typename Body>
  auto WriteInGroup(const Body& body) {
    return Transact(nullptr, body);
  }

  // For the statements that cannot be part of a transaction, such as VACUUM.
  Result<std::vector<Row>> Maintain(std::string_view sql,
                                    std::initializer_list<SqlValue> parameters = {});

  const std::string& state_dir() const { return state_dir_; }

 private:
  friend class Transaction;
  explicit Database(std::string state_dir) : state_dir_(std::move(state_dir)) {}

  // Returns whether its changes are wanted.
  using Step = std::function<bool(Transaction&)>;
  struct Member {
    const Step* step = nullptr;
    std::optional<Status> outcome;
  };

  // With no `begin`, in a group.
  template <typename Body>
  std::invoke_result_t<Body, Transaction&> Transact(const char* begin, const Body& body) {
    std::optional<std::invoke_result_t<Body, Transaction&>> outcome;
    const Step step = [&](Transaction& transaction) {
      return outcome.emplace(body(transaction)).ok();
    };
    const Status status = begin != nullptr ? RunTransaction(begin, step) : RunInGroup(step);
    if (!status.ok()) return status.error();
    return *std::move(outcome);
  }

  Status RunTransaction(const char* begin, const Step& body, std::optional<Deadline> give_up = {});
  Status RunInGroup(const Step& step);
  Status CommitGroup(const std::vector<Member*>& group, Deadline give_up);
  Status Configure();
  Status Execute(const char* sql);
  Result<std::vector<Row>> Query(std::string_view sql, std::initializer_list<SqlValue> parameters);
  Error LastError() const;

  const std::string state_dir_;
  std::mutex group_mutex_;  // Guards these two.
  std::vector<Member*> next_group_;
  bool committing_ = false;
  std::condition_variable committed_;

  std::timed_mutex mutex_;  // Guards all below.
  sqlite3* connection_ = nullptr;
  std::map<std::string, sqlite3_stmt*, std::less<>> statements_;
};

}  // namespace mailcell
