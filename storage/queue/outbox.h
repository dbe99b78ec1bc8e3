// The dispatcher's part of the store: what was approved, and how far its periodic tasks have got.
#pragma once

#include "storage/queue/part.h"

namespace mailcell::storage::inline queue {

// A reply that was sent, and is missing from the Sent folder. It has no lease.
struct OwedCopy {
  Delivery delivery;
  Timestamp dated;
};

class Outbox : public WorkSource {
 public:
  using WorkSource::WorkSource;

  // Commits the intent to carry out an approved proposal. An attempt whose lease lapsed becomes
  // `unknown` and is not handed out again (G8). kConflict while a Ledger has effects held.
  Result<std::optional<Delivery>> ClaimDelivery(Duration term);
  // `retry_in` is for kTryLater. With `copy_dated`, the reply's Date, a copy is owed until
  // FinishCopy.
  Status FinishDelivery(const Lease& lease, host::SendOutcome outcome, std::string_view detail,
                        Duration retry_in = {}, std::optional<Timestamp> copy_dated = {});
  // Ends the delivery of a reply, unsent, if a colleague has answered since it was claimed.
  Result<bool> YieldToColleague(const Lease& lease);

  // One that is due. No other process gets it for some minutes.
  Result<std::optional<OwedCopy>> ClaimCopy(const std::string& mailbox);
  // After kTryLater it is due again, at first in `retry_delay`.
  Status FinishCopy(const Delivery& delivery, const std::string& folder,
                    const host::SendResult& result, Duration retry_delay);

  // Empty if it was never set.
  Result<std::string> Cursor(const std::string& name);
  // kConflict unless it is still at `from`, so that of two processes only one takes a step.
  Status MoveCursor(const std::string& name, const std::string& from, const std::string& to);

  // Only of the mailboxes in which something waits.
  Result<std::vector<Backlog>> Backlogs();

 private:
  friend class Ledger;
};

}  // namespace mailcell::storage::inline queue
