#pragma once

#include <atomic>
#include <memory>

namespace mailcell::milter {

// Counts the messages that a shutdown should wait for. Any thread may call.
class Drain {
 public:
  using Pass = std::shared_ptr<void>;

  // The message counts until its pass is dropped. Null once the drain has begun.
  Pass Admit() {
    ++in_flight_;
    const Pass pass(this, [](Drain* drain) { --drain->in_flight_; });
    return begun_ ? nullptr : pass;
  }
  void Begin() { begun_ = true; }
  bool begun() const { return begun_; }
  bool empty() const { return in_flight_ == 0; }

 private:
  std::atomic<int> in_flight_ = 0;
  std::atomic<bool> begun_ = false;
};

}  // namespace mailcell::milter
