#include "sandbox/cell_pool.h"

#include "base/log.h"

namespace mailcell {

CellPool::CellPool(CellFactory& factory, std::size_t size)
    : factory_(&factory),
      size_(size),
      refiller_([this](const std::stop_token& stop) { Refill(stop); }) {}

Result<OpenCell> CellPool::Take() {
  while (std::optional<OpenCell> cell = TakeWaiting()) {
    // A new image may be there to mend a parser.
    if (factory_->IsOutdated(*cell)) continue;
    const Status running = cell->Resume();
    if (running.ok()) return *std::move(cell);
    Log("pooled-cell-lost", {{"cell", cell->info().id}, {"reason", running.error().message}});
  }
  return factory_->MakeCell();
}

std::size_t CellPool::waiting() {
  const std::lock_guard lock(mutex_);
  return cells_.size();
}

std::optional<OpenCell> CellPool::TakeWaiting() {
  const std::lock_guard lock(mutex_);
  stalled_ = false;
  taken_.notify_one();
  if (cells_.empty()) return std::nullopt;
  OpenCell cell = std::move(cells_.front());
  cells_.pop_front();
  return cell;
}

void CellPool::Refill(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (taken_.wait(lock, stop, [this] { return cells_.size() < size_ && !stalled_; }) &&
         !stop.stop_requested()) {
    lock.unlock();
    Result<OpenCell> cell = factory_->MakeCell();
    const Status paused = cell.ok() ? cell->Pause() : cell.error();
    if (!paused.ok()) Log("pool-not-refilled", {{"reason", paused.error().message}});
    lock.lock();
    stalled_ = !paused.ok();
    if (paused.ok()) cells_.push_back(*std::move(cell));
  }
}

}  // namespace mailcell
