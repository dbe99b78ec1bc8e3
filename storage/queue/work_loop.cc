#include "storage/queue/work_loop.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <future>
#include <list>
#include <thread>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>

#include "base/host/liveness.h"
#include "base/log.h"

namespace mailcell::storage::inline queue {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;

// Only in case a wake-up is lost.
constexpr Duration kSlowPoll = std::chrono::minutes(1);
constexpr Duration kAfterFault = std::chrono::seconds(2);
constexpr Duration kRenewEvery = kLeaseTerm / 5;
// Work that is due but cannot be had is locked by another host, mostly for a moment.
constexpr Duration kAfterMiss = std::chrono::milliseconds(50);
constexpr Duration kReplanEvery = std::chrono::seconds(10);
// Most tasks end by then, and the supervisor waits longer.
constexpr Duration kBeforeGivingUp = std::chrono::seconds(5);

class Loop {
 public:
  Loop(WorkSource& source, const WorkPlan& plan, Fd watch)
      : source_(&source), plan_(&plan), watch_(io_, watch.Release()), pool_(2 * plan.threads) {}

  void Run() {
    signals_.async_wait([this](error_code, int) {
      stopping_ = true;
      GiveUpLater();
      Advance();
    });
    AwaitWakeUp();
    const host::LivenessCheck alive(
        [this](host::LivenessCheck::Answer answer) { asio::post(io_, answer); });
    plan_->events.on_ready();
    KeepReplanning();
    Advance();
    io_.run();
    pool_.join();
  }

 private:
  void AwaitWakeUp() {
    watch_.async_read_some(asio::buffer(events_), [this](error_code error, std::size_t) {
      if (!error) AwaitWakeUp();
      Advance();
    });
  }

  void KeepReplanning() {
    // A fault shows when work is claimed.
    if (const Result<std::int64_t> count = source_->Replan(plan_->work); count.ok() && *count > 0)
      Log("clock-set-back", {{"role", Name(plan_->work)}, {"replanned", std::to_string(*count)}});
    replan_timer_.expires_after(kReplanEvery);
    replan_timer_.async_wait([this](error_code cancelled) {
      if (!cancelled) KeepReplanning();
    });
  }

  void GiveUpLater() {
    if (!plan_->give_up) return;
    due_timer_.expires_after(kBeforeGivingUp);
    due_timer_.async_wait([this](error_code cancelled) {
      if (!cancelled) plan_->give_up({running_.begin(), running_.end()});
    });
  }

  // By either clock, since the leases go by one that can jump.
  bool IsRenewalOverdue() const {
    return DeadlineAfter({}) > renewal_overdue_.first || Now() > renewal_overdue_.second;
  }
  static std::pair<Deadline, Timestamp> NextRenewal() {
    return {DeadlineAfter(2 * kRenewEvery), Now() + 2 * kRenewEvery};
  }

  void Advance() {
    if (stopping_) {
      if (running_.empty()) io_.stop();
      return;
    }
    const Result<Duration> pause = StartDueTasks();
    NoteHealth(pause);
    if (plan_->events.on_batch_progress && running_.empty() && !missed_) return io_.stop();
    due_timer_.expires_after(pause.ok() ? *pause : kAfterFault);
    due_timer_.async_wait([this](error_code cancelled) {
      if (!cancelled) Advance();
    });
  }

  // A lasting fault is logged once.
  void NoteHealth(const Result<Duration>& pause) {
    const std::string fault = pause.ok() ? "" : pause.error().message;
    if (std::exchange(last_fault_, fault) == fault) return;
    Log(pause.ok() ? "storage-resumed" : "storage-fault",
        {{"role", Name(plan_->work)}, {"reason", fault}});
  }

  // Returns how long there will be nothing to do, unless we are woken.
  Result<Duration> StartDueTasks() {
    missed_ = false;
    while (running_.size() < 2 * plan_->threads) {
      const JobFilter filter =
          running_.size() < plan_->threads ? JobFilter::kAny : JobFilter::kUrgentOnly;
      // Looking takes no write lock, and claiming does.
      ASSIGN_OR_RETURN(const std::optional<Duration> wait,
                       source_->TimeUntilDue(plan_->work, filter));
      if (wait != Duration()) return std::min(wait.value_or(kSlowPoll), kSlowPoll);
      // Or we could take over our own work, whose leases lapsed while the database was locked.
      if (!running_.empty() && IsRenewalOverdue()) {
        RETURN_IF_ERROR(Renew());
        continue;
      }
      ASSIGN_OR_RETURN(std::optional<Task> task, plan_->claim(filter));
      missed_ = !task;
      if (missed_) return kAfterMiss;
      Start(*std::move(task));
    }
    return kSlowPoll;
  }

  void Start(Task task) {
    if (running_.empty()) {
      renewal_overdue_ = NextRenewal();
      RenewLater();
    }
    const auto lease = running_.insert(running_.end(), task.lease);

    asio::post(pool_, [this, lease, run = std::move(task.run)] {
      run();
      asio::post(io_, [this, lease] {
        running_.erase(lease);

        if (plan_->events.on_batch_progress) plan_->events.on_batch_progress();
        Advance();
      });
    });
  }

  Status Renew() {
    const auto overdue = NextRenewal();
    RETURN_IF_ERROR(source_->Renew({running_.begin(), running_.end()}, kLeaseTerm));
    renewal_overdue_ = overdue;
    return {};
  }

  void RenewLater() {
    renew_timer_.expires_after(kRenewEvery);
    renew_timer_.async_wait([this](error_code cancelled) {
      if (cancelled || running_.empty()) return;
      if (const Status renewed = Renew(); !renewed.ok()) {
        Log("lease-not-renewed", {{"reason", renewed.error().message}});
      }
      RenewLater();
    });
  }

  WorkSource* source_;
  const WorkPlan* plan_;
  std::list<Lease> running_;
  std::pair<Deadline, Timestamp> renewal_overdue_;

  std::string last_fault_;
  bool missed_ = false;
  bool stopping_ = false;
  std::array<char, 4096> events_{};
  asio::io_context io_;
  asio::signal_set signals_{io_, SIGTERM, SIGINT};
  asio::posix::stream_descriptor watch_;
  asio::steady_timer due_timer_{io_};
  asio::steady_timer renew_timer_{io_};
  asio::steady_timer replan_timer_{io_};
  asio::thread_pool pool_;
};

}  // namespace

Status RunWorkLoop(WorkSource& source, const WorkPlan& plan) {
  ASSIGN_OR_RETURN(Fd watch, source.Watch(plan.work));
  Loop(source, plan, std::move(watch)).Run();
  return {};
}

void RunTask(WorkSource& source, const Task& task) {
  std::promise<void> finished;
  const std::jthread renewer([&, over = finished.get_future()] {
    while (over.wait_for(kRenewEvery) == std::future_status::timeout) {
      if (const Status renewed = source.Renew({task.lease}, kLeaseTerm); !renewed.ok()) {
        Log("lease-not-renewed", {{"reason", renewed.error().message}});
      }
    }
  });
  task.run();
  finished.set_value();
}

bool RecordPatiently(const Lease& lease, const std::function<Status()>& record) {
  const Deadline give_up = DeadlineAfter(std::chrono::minutes(1));
  Status status = record();
  while (!status.ok() && status.error().code != Code::kConflict &&
         (status.error().code == Code::kBusy || std::chrono::steady_clock::now() < give_up)) {
    std::this_thread::sleep_for(kAfterFault);
    status = record();
  }
  if (!status.ok()) {
    Log("outcome-not-stored",
        {{"role", Name(lease.work)}, {"id", lease.id}, {"reason", status.error().message}});
  }
  return status.ok();
}

}  // namespace mailcell::storage::inline queue
