#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <thread>

#include "sandbox/cell_factory.h"

namespace mailcell {

// Keeps restored, unused cells paused, so that a message need not wait for one. A cell that has
// been taken never comes back. Any thread may call.
class CellPool {
 public:
  // `factory` must outlive the pool.
  CellPool(CellFactory& factory, std::size_t size);

  // A waiting cell, or else a new one.
  Result<OpenCell> Take();
  std::size_t waiting();

 private:
  std::optional<OpenCell> TakeWaiting();
  void Refill(const std::stop_token& stop);

  CellFactory* factory_;
  const std::size_t size_;
  std::mutex mutex_;
  std::condition_variable_any taken_;
  std::deque<OpenCell> cells_;  // Guarded by mutex_.
  bool stalled_ = false;        // The last refill failed. Guarded by mutex_.
  std::jthread refiller_;
};

}  // namespace mailcell
