#include "sandbox/cell_pool.h"

#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <algorithm>

#include "base/log.h"
#include "base/process.h"

namespace mailcell::sandbox {
namespace {

// Work that can wait begins when no cell has been taken for this long.
constexpr Duration kQuietTime = std::chrono::milliseconds(150);
// After a cell has died or failed to start. It doubles while that goes on and no cell is taken.
constexpr Duration kFirstRest = std::chrono::milliseconds(100);

}  // namespace

CellPool::CellPool(CellFactory& factory, const SandboxSettings& settings,
                   std::function<bool()> is_idle)
    : factory_(&factory),
      size_(settings.pool),
      max_bytes_(settings.pool_bytes),
      // Under KVM there is nothing to translate.
      rehearses_(settings.rehearse && factory.hardware().accel == Accelerator::kTcg),
      is_idle_(std::move(is_idle)),
      exits_(epoll_create1(EPOLL_CLOEXEC)),
      keeper_([this](const std::stop_token& stop) { Tend(stop); }),
      watcher_([this](const std::stop_token& stop) { Watch(stop); }) {}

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
  changed_.notify_one();
  if (cells_.empty()) return std::nullopt;
  OpenCell cell = std::move(cells_.front().cell);
  cells_.pop_front();
  return cell;
}

void CellPool::Tend(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  const auto has_work = [this] { return WantsCell() || WantsRehearsal(); };
  while (changed_.wait(lock, stop, has_work) && !stop.stop_requested()) {
    const auto disturbed = [this, seen = takes_] { return takes_ != seen; };
    const bool pressing = WantsCell() && 2 * cells_.size() < size_;
    const Duration rest = failures_ > 0 ? BackOff(kFirstRest, failures_) : Duration();
    // While half the pool is left, starting a VMM would only slow down the mail that is in hand.
    const Duration pause = std::max(rest, pressing ? Duration() : kQuietTime);
    if (changed_.wait_for(lock, stop, pause, disturbed) || stop.stop_requested()) continue;
    if (WantsCell()) {
      AddCell(lock);
    } else if (WantsRehearsal() && is_idle_()) {
      RehearseOne(lock);
    }
    if (!has_work()) failures_ = 0;
  }
}

void CellPool::Watch(const std::stop_token& stop) {
  const Fd stopped(eventfd(0, EFD_CLOEXEC));
  if (!WatchOnce(stopped.get())) return;
  const std::stop_callback wake(stop, [&] { eventfd_write(stopped.get(), 1); });
  for (epoll_event event{};
       TEMP_FAILURE_RETRY(epoll_wait(exits_.get(), &event, 1, -1)) > 0 && !stop.stop_requested();) {
    const std::lock_guard lock(mutex_);
    for (auto waiting = cells_.begin(); waiting != cells_.end();) {
      if (!WaitReadable(waiting->cell.exit_fd(), Deadline())) {
        ++waiting;
        continue;
      }
      Log("pooled-cell-lost", {{"cell", waiting->cell.info().id}, {"reason", "its VMM has ended"}});
      waiting = cells_.erase(waiting);
      failures_ = std::max(failures_, 1);
      changed_.notify_one();
    }
  }
}

bool CellPool::WatchOnce(int fd) {
  epoll_event event{.events = EPOLLIN | EPOLLONESHOT};
  // A cell that comes back from its rehearsal is known.
  if (epoll_ctl(exits_.get(), EPOLL_CTL_ADD, fd, &event) == 0 ||
      epoll_ctl(exits_.get(), EPOLL_CTL_MOD, fd, &event) == 0)
    return true;
  Log("pool-not-watched", {{"reason", SystemError("watch the waiting cells").message}});
  return false;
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

bool CellPool::WantsCell() const {
  return cells_.size() < size_ && Count().private_bytes + fresh_bytes_ < max_bytes_;
}

bool CellPool::WantsRehearsal() {
  const auto next = FirstUnrehearsed();
  return rehearses_ && next != cells_.end() &&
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
  WatchOnce(cells_.insert(place, *std::move(waiting))->cell.exit_fd());
}

}  // namespace mailcell::sandbox
