#include "sandbox/cell_pool.h"

#include <algorithm>

#include "base/log.h"

namespace mailcell::sandbox {
namespace {

// Work that can wait begins when no cell has been taken for this long.
constexpr Duration kQuietTime = std::chrono::milliseconds(150);
// One may be a VMM that was killed. After this many the pool waits until a cell is next wanted.
constexpr int kMaxFailures = 2;

}  // namespace

CellPool::CellPool(CellFactory& factory, const SandboxSettings& settings,
                   std::function<bool()> is_idle)
    : factory_(&factory),
      size_(settings.pool),
      max_bytes_(settings.pool_bytes),
      // Under KVM there is nothing to translate.
      rehearses_(settings.rehearse && factory.hardware().accel == Accelerator::kTcg),
      is_idle_(std::move(is_idle)),
      keeper_([this](const std::stop_token& stop) { Tend(stop); }) {}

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

CellPool::Stock CellPool::stock() {
  const std::lock_guard lock(mutex_);
  return Count();
}

Result<CellPool::Waiting> CellPool::PutToRest(OpenCell cell, bool rehearsed) {
  RETURN_IF_ERROR(cell.Pause());
  ASSIGN_OR_RETURN(const std::size_t bytes, cell.PrivateBytes());
  return Waiting{std::move(cell), bytes, rehearsed};
}

std::optional<OpenCell> CellPool::TakeWaiting() {
  const std::lock_guard lock(mutex_);
  failures_ = 0;
  ++takes_;
  taken_.notify_one();
  if (cells_.empty()) return std::nullopt;
  OpenCell cell = std::move(cells_.front().cell);
  cells_.pop_front();
  return cell;
}

void CellPool::Tend(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (taken_.wait(lock, stop, [this] { return WantsCell() || WantsRehearsal(); }) &&
         !stop.stop_requested()) {
    // While half the pool is left, starting a VMM would only slow down the mail that is in hand.
    const bool pressing = WantsCell() && 2 * cells_.size() < size_;
    const auto disturbed = [this, seen = takes_] { return takes_ != seen; };
    if (!pressing && (taken_.wait_for(lock, stop, kQuietTime, disturbed) || stop.stop_requested()))
      continue;
    if (WantsCell()) {
      AddCell(lock);
    } else if (is_idle_()) {
      RehearseOne(lock);
    }
  }
}

CellPool::Stock CellPool::Count() const {
  Stock stock{.cells = cells_.size()};
  for (const Waiting& waiting : cells_) {
    stock.rehearsed += waiting.rehearsed ? 1 : 0;
    stock.private_bytes += waiting.private_bytes;
  }
  return stock;
}

std::deque<CellPool::Waiting>::iterator CellPool::FirstUnrehearsed() {
  return std::ranges::find(cells_, false, &Waiting::rehearsed);
}

bool CellPool::IsStalled() const { return failures_ >= kMaxFailures; }

bool CellPool::WantsCell() const {
  return !IsStalled() && cells_.size() < size_ && Count().private_bytes + fresh_bytes_ < max_bytes_;
}

bool CellPool::WantsRehearsal() {
  const auto next = FirstUnrehearsed();
  return rehearses_ && !IsStalled() && next != cells_.end() &&
         Count().private_bytes - next->private_bytes + rehearsed_bytes_ < max_bytes_;
}

void CellPool::AddCell(std::unique_lock<std::mutex>& lock) {
  lock.unlock();
  Result<OpenCell> cell = factory_->MakeCell();
  Keep(cell.ok() ? PutToRest(*std::move(cell), false) : cell.error(), lock);
}

void CellPool::RehearseOne(std::unique_lock<std::mutex>& lock) {
  const auto next = FirstUnrehearsed();
  OpenCell cell = std::move(next->cell);
  cells_.erase(next);
  lock.unlock();
  Status done = cell.Resume();
  if (done.ok()) done = cell.Rehearse();
  Keep(done.ok() ? PutToRest(std::move(cell), true) : done.error(), lock);
}

// The first cell of each kind shows its size only once it is there, and goes if it is too large.
void CellPool::Keep(Result<Waiting> waiting, std::unique_lock<std::mutex>& lock) {
  if (!waiting.ok()) Log("pool-not-refilled", {{"reason", waiting.error().message}});
  lock.lock();
  if (!waiting.ok()) {
    ++failures_;
    return;
  }
  (waiting->rehearsed ? rehearsed_bytes_ : fresh_bytes_) = waiting->private_bytes;
  if (Count().private_bytes + waiting->private_bytes > max_bytes_) return;
  const auto place = waiting->rehearsed ? FirstUnrehearsed() : cells_.end();
  cells_.insert(place, *std::move(waiting));
}

}  // namespace mailcell::sandbox
