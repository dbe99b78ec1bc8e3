// The queue in one file, for the processes of one host. Only storage/ includes this.
#pragma once

#include <condition_variable>
#include <map>
#include <mutex>

#include "storage/database.h"

struct sqlite3;
struct sqlite3_file;
struct sqlite3_stmt;

namespace mailcell::storage::sqlite {

class SqliteDatabase : public Database {
 public:
  static std::string PathIn(const std::string& state_dir) { return state_dir + "/mailcell.db"; }
  // The file must exist.
  static Result<std::unique_ptr<SqliteDatabase>> Open(const std::string& state_dir);
  // An empty one that is never written to disk.
  static Result<std::unique_ptr<SqliteDatabase>> InMemory();
  ~SqliteDatabase() override;

  // For the statements that cannot be part of a transaction, such as VACUUM.
  Result<std::vector<Row>> Maintain(std::string_view sql,
                                    std::initializer_list<SqlValue> parameters = {});
  // SQLite's own handle, since closing another would drop this process's locks on the file.
  sqlite3_file* file();

  Result<Fd> Watch(Work work) override;
  Status SweepErased() override;
  Status CopyTo(const std::string& folder) override;
  const std::string& place() const override { return state_dir_; }

 private:
  class Ongoing;
  struct Member {
    const Step* step = nullptr;
    std::optional<Status> outcome;
  };

  explicit SqliteDatabase(std::string state_dir) : state_dir_(std::move(state_dir)) {}

  Status Perform(Access access, const Step& step) override;
  Status RunTransaction(const char* begin, const Step& body, std::optional<Deadline> give_up = {});
  Status RunInGroup(const Step& step);
  Status CommitGroup(const std::vector<Member*>& group, Deadline give_up);
  Status Configure();
  Status Execute(const char* sql);
  Result<std::vector<Row>> Query(std::string_view sql, SqlValues parameters);
  Error LastError() const;

  const std::string state_dir_;
  std::mutex group_mutex_;  // Guards these two.
  std::vector<Member*> next_group_;
  bool committing_ = false;
  std::condition_variable committed_;

  std::timed_mutex mutex_;  // Guards all below.
  sqlite3* connection_ = nullptr;
  std::int64_t began_at_ = 0;
  std::map<std::string, sqlite3_stmt*, std::less<>> statements_;
};

}  // namespace mailcell::storage::sqlite
