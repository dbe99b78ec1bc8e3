#include "milter/gate.h"

#include <unistd.h>

#include <algorithm>

#include "base/process.h"

namespace mailcell::milter {
namespace {

// Well inside the ten seconds that Sendmail waits for a word by default.
constexpr Duration kProgressEvery = std::chrono::seconds(2);
// Triage finishes what it has begun, and we must be done before the drain is.
constexpr Duration kWaitInDrain = std::chrono::seconds(5);

constexpr std::array kGateCases{&storage::GatePolicy::unchecked, &storage::GatePolicy::suspicious,
                                &storage::GatePolicy::dangerous, &storage::GatePolicy::on_deadline};

}  // namespace

std::optional<storage::GatePolicy> PolicyFor(const storage::intake::Router& router,
                                             const std::vector<storage::intake::Recipient>& ours,
                                             std::size_t recipients) {
  std::optional<storage::GatePolicy> strictest;
  std::size_t gated = 0;
  for (const storage::intake::Recipient& recipient : ours) {
    const storage::intake::Mailbox* mailbox = router.Route(recipient);
    if (mailbox == nullptr || !mailbox->gate) continue;
    ++gated;
    const storage::GatePolicy& policy = *mailbox->gate;
    if (!strictest) strictest = policy;
    for (const auto one : kGateCases) (*strictest).*one = std::max((*strictest).*one, policy.*one);
    strictest->deadline = std::max(strictest->deadline, policy.deadline);
  }
  if (!strictest || gated == recipients) return strictest;
  // Those others have not agreed to lose their mail.
  for (const auto one : kGateCases)
    (*strictest).*one = std::min((*strictest).*one, storage::GateAction::kQuarantine);
  return strictest;
}

Gate::Gate(storage::Spool& spool, Fd reports, const Drain& drain)
    : spool_(&spool),
      drain_(&drain),
      listener_([this, watch = std::move(reports)](const std::stop_token& stop) {
        Listen(watch, stop);
      }) {}

void Gate::Listen(const Fd& reports, const std::stop_token& stop) {
  std::array<char, 4096> events{};
  while (!stop.stop_requested()) {
    if (!WaitReadable(reports.get(), DeadlineAfter(kProgressEvery)) ||
        read(reports.get(), events.data(), events.size()) <= 0)
      continue;
    const std::lock_guard lock(mutex_);
    ++reports_;
    reported_.notify_all();
  }
}

std::uint64_t Gate::ReportsSoFar() {
  const std::lock_guard lock(mutex_);
  return reports_;
}

Result<storage::GateDecision> Gate::Await(const storage::GateWait& visit, Deadline deadline,
                                          const std::function<bool()>& keep_waiting) {
  Deadline next_progress;
  Deadline give_up = Deadline::max();
  while (true) {
    const Deadline now = std::chrono::steady_clock::now();
    if (now >= next_progress) {
      if (!keep_waiting()) return Fail(Code::kFailed, "the MTA stopped waiting for the gate");
      next_progress = now + kProgressEvery;
    }
    const std::uint64_t seen = ReportsSoFar();
    const bool time_is_up = now >= deadline;
    const Result<std::optional<storage::GateDecision>> decision =
        spool_->DecideGate(visit, time_is_up);
    if (decision.ok() && *decision) return **decision;
    if (!decision.ok() && (time_is_up || decision.error().code == Code::kNotFound))
      return decision.error();
    if (drain_->begun()) give_up = std::min(give_up, now + kWaitInDrain);
    if (now >= give_up) return Fail(Code::kBusy, "the service is shutting down");
    std::unique_lock lock(mutex_);
    reported_.wait_until(lock, std::min({deadline, next_progress, give_up}),
                         [&] { return reports_ != seen; });
  }
}

}  // namespace mailcell::milter
