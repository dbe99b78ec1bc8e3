#include "base/host/liveness.h"

#include <mutex>
#include <utility>

namespace mailcell::host {
namespace {

std::mutex liveness_mutex;
const LivenessCheck* current_check = nullptr;  // Guarded by liveness_mutex.

}  // namespace

LivenessCheck::LivenessCheck(std::function<void(Answer)> check) : check_(std::move(check)) {
  const std::lock_guard lock(liveness_mutex);
  current_check = this;
}

LivenessCheck::~LivenessCheck() {
  const std::lock_guard lock(liveness_mutex);
  if (current_check == this) current_check = nullptr;
}

void LivenessCheck::Ask(Answer answer) {
  const std::lock_guard lock(liveness_mutex);
  if (current_check == nullptr) return answer();
  current_check->check_(answer);
}

}  // namespace mailcell::host
