#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "base/fd.h"
#include "sandbox/cell_factory.h"

namespace mailcell::sandbox {

// Keeps restored, unused cells paused, so that a message need not wait for one. A cell that has
// been taken never comes back. Any thread may call.
class CellPool {
 public:
  struct Stock {
    std::size_t cells = 0;
    std::size_t rehearsed = 0;
    std::size_t private_bytes = 0;
  };

  // `factory` must outlive the pool. No cell rehearses unless `is_idle` says so.
  CellPool(CellFactory& factory, const SandboxSettings& settings, std::function<bool()> is_idle);

  // A waiting cell, or else a new one.
  Result<OpenCell> Take();
  Stock stock();

 private:
  struct Waiting {
    OpenCell cell;
    std::size_t private_bytes = 0;
    bool rehearsed = false;
  };

  static Result<Waiting> PutToRest(OpenCell cell, bool rehearsed);
  std::optional<OpenCell> TakeWaiting();
  void Tend(const std::stop_token& stop);
  // Drops each waiting cell that dies, so that Tend replaces it.
  void Watch(const std::stop_token& stop);
  bool WatchOnce(int fd);

  // These need mutex_. The two that take the lock release it meanwhile.
  Stock Count() const;
  std::deque<Waiting>::iterator FirstUnrehearsed();
  bool WantsCell() const;
  bool WantsRehearsal();
  void AddCell(std::unique_lock<std::mutex>& lock);
  void RehearseOne(std::unique_lock<std::mutex>& lock);
  // Takes the lock again.
  void Keep(Result<Waiting> waiting, std::unique_lock<std::mutex>& lock);

  CellFactory* factory_;
  const std::size_t size_;
  const std::size_t max_bytes_;
  const bool rehearses_;
  const std::function<bool()> is_idle_;
  const Fd exits_;  // An epoll set.

  std::mutex mutex_;  // Guards all below.
  std::condition_variable_any changed_;
  // The oldest first. They rehearse in that order too.
  std::deque<Waiting> cells_;
  std::uint64_t takes_ = 0;
  int failures_ = 0;  // Since the last Take, or since nothing was left to do.
  // What the last cell of each kind took, by which to tell whether another fits.
  std::size_t fresh_bytes_ = 0;
  std::size_t rehearsed_bytes_ = 0;
  std::jthread keeper_;
  std::jthread watcher_;
};

}  // namespace mailcell::sandbox
