// How a process answers its supervisor's question whether it still works.
#pragma once

#include <functional>

namespace mailcell::host {

// While one exists, the process counts as alive only if `check` has the answer called. An event
// loop posts the answer to itself, so a loop that is stuck gives none. A process has at most one.
class LivenessCheck {
 public:
  using Answer = void (*)();

  explicit LivenessCheck(std::function<void(Answer)> check);
  LivenessCheck(const LivenessCheck&) = delete;
  LivenessCheck& operator=(const LivenessCheck&) = delete;
  ~LivenessCheck();

  // From any thread. With no check, the answer is given at once.
  static void Ask(Answer answer);

 private:
  std::function<void(Answer)> check_;
};

}  // namespace mailcell::host
