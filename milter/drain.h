#pragma once

#include <atomic>
#include <memory>

namespace mailcell {

// Counts the messages that a shutdown should wait for. Any thread may call.
class Drain {
 public:
  using Ticket = std::shared_ptr<void>;

  // The message counts until its ticket is dropped. Null once the drain has begun.
  Ticket Admit() {
    ++in_flight_;
    const Ticket ticket(this, [](Drain* drain) { --drain->in_flight_; });
    return begun_ ? nullptr : ticket;
  }
  void Begin() { begun_ = true; }
  bool begun() const { return begun_; }
  bool empty() const { return in_flight_ == 0; }

 private:
  std::atomic<int> in_flight_ = 0;
  std::atomic<bool> begun_ = false;
};

}  // namespace mailcell
