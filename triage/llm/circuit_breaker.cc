#include "triage/llm/circuit_breaker.h"

#include <algorithm>

namespace mailcell::triage::llm {
namespace {

constexpr std::int64_t kFailuresToPause = 3;
constexpr std::int64_t kMaxDoublings = 4;
constexpr Duration kLongestWait = std::chrono::hours(1);

}  // namespace

Duration CircuitBreaker::Pause() const {
  if (failures_ < kFailuresToPause) return {};
  return BackOff(first_pause_, 1 + std::min(failures_ - kFailuresToPause, kMaxDoublings));
}

Status CircuitBreaker::Admit(Deadline now) {
  const std::lock_guard lock(mutex_);
  if (now < paused_until_) {
    return Fail(Code::kBusy, "it is left alone for another {}, after this: {}",
                FormatAge(std::chrono::ceil<std::chrono::seconds>(paused_until_ - now)), why_);
  }
  if (failures_ >= kFailuresToPause) paused_until_ = now + Pause();
  return {};
}

void CircuitBreaker::NoteSuccess() {
  const std::lock_guard lock(mutex_);
  failures_ = 0;
  paused_until_ = {};
}

void CircuitBreaker::NoteFailure(Deadline now, std::string why, Duration wait) {
  const std::lock_guard lock(mutex_);
  ++failures_;
  why_ = std::move(why);
  const Duration pause = std::max(Pause(), std::min(wait, kLongestWait));
  if (pause > Duration()) paused_until_ = now + pause;
}

}  // namespace mailcell::triage::llm
