// Gate mode: the milter's wait for a report.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "milter/drain.h"
#include "storage/intake/routing.h"
#include "storage/queue/spool.h"

namespace mailcell::milter {

// The MTA can only treat a mail as a whole, so the strictest gated mailbox decides each case.
// Nothing if none is gated. `ours` are those of the mail's `recipients` that reach a mailbox.
std::optional<storage::GatePolicy> PolicyFor(const storage::intake::Router& router,
                                             const std::vector<storage::intake::Recipient>& ours,
                                             std::size_t recipients);

// Any thread may call.
class Gate {
 public:
  // `reports` is from Part::Watch.
  Gate(storage::Spool& spool, Fd reports, const Drain& drain);

  // Calls `keep_waiting` every few seconds, and gives up if that returns false. Fails if the store
  // does until the deadline, and soon after a drain has begun.
  Result<storage::GateDecision> Await(const storage::GateWait& visit, Deadline deadline,
                                      const std::function<bool()>& keep_waiting);

 private:
  void Listen(const Fd& reports, const std::stop_token& stop);
  std::uint64_t ReportsSoFar();

  storage::Spool* spool_;
  const Drain* drain_;
  std::mutex mutex_;
  std::condition_variable reported_;
  std::uint64_t reports_ = 0;  // Guarded by mutex_.
  std::jthread listener_;
};

}  // namespace mailcell::milter
