// The queue that many hosts share. Only storage/ includes this.
//
// Nearly every writer ends by locking the head of the audit chain, and a commit frees its locks
// only after its sync. So a transaction commits without one, and a second, empty one then waits for
// it, and for any synchronous standby. The log is written in order, so that covers the first, and
// all hosts share their syncs. No call returns before, unless it asks to.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>

#include "storage/postgres/connection.h"

namespace mailcell::storage::postgres {

class PostgresListener;

// Connects when it must, so it can be made, and goes on, while the server is away. A transaction
// that meets an older schema migrates it, if the login may.
class PostgresDatabase : public Database {
 public:
  // Unless it `makes_queue`, a transaction that meets none fails with kNotFound.
  explicit PostgresDatabase(StorageSettings settings, bool makes_queue = false);
  ~PostgresDatabase() override;

  // Makes or migrates the tables, and grants each role its rights. Only their owner can.
  Status SetUp();
  Result<bool> HasRoles();
  // See Transaction::FollowsOutage.
  void NoteOutage() { away_ = true; }
  // Runs `fill` as the only transaction, and without the triggers. It takes the owner too.
  Status Load(const std::function<Status(Transaction&)>& fill);

  Result<Fd> Watch(Work work) override;
  Status SweepErased() override;
  Status CopyTo(const std::string& folder) override;
  const std::string& place() const override { return place_; }

 private:
  class Ongoing;
  class Loan;
  enum class Schema { kCurrent, kAny };

  Status Perform(Access access, const Step& step) override {
    return Perform(access, Schema::kCurrent, step);
  }
  Status Perform(Access access, Schema schema, const Step& step);

  const StorageSettings settings_;
  const std::string place_;
  // Only until it has seen one: if that goes, a restore may be under way.
  std::atomic<bool> makes_queue_;
  std::atomic<bool> away_ = false;
  std::atomic<Deadline> shaken_until_{};
  std::mutex mutex_;  // Guards all below.
  std::vector<std::unique_ptr<PostgresConnection>> idle_;
  std::size_t lent_ = 0;
  std::condition_variable returned_;
  std::vector<std::unique_ptr<PostgresListener>> listeners_;
};

}  // namespace mailcell::storage::postgres
