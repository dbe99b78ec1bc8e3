#pragma once

#include <mutex>
#include <string>

#include "base/result.h"
#include "base/time.h"

namespace mailcell::triage::llm {

// Rests a server that keeps failing, so that each mail need not wait to find that out. Any thread
// may call.
class CircuitBreaker {
 public:
  explicit CircuitBreaker(Duration first_pause) : first_pause_(first_pause) {}

  // Fails during a pause. After one, the first caller is let through to try the server.
  Status Admit(Deadline now);
  void NoteSuccess();
  // Pauses after a few failures in a row, or at once if `wait` says that there is no hope sooner.
  void NoteFailure(Deadline now, std::string why, Duration wait = {});

 private:
  Duration Pause() const;

  const Duration first_pause_;
  std::mutex mutex_;  // Guards all below.
  std::int64_t failures_ = 0;
  Deadline paused_until_;
  std::string why_;
};

}  // namespace mailcell::triage::llm
