// The dispatcher's part of the store: what was approved, and how far its periodic tasks have got.
#pragma once

#include "storage/queue/part.h"

namespace mailcell::storage::inline queue {

class Outbox : public WorkSource {
 public:
  using WorkSource::WorkSource;

  // Commits the intent to carry out an approved proposal. An attempt whose lease lapsed becomes
  // `unknown` and is not handed out again (G8).
  Result<std::optional<Delivery>> ClaimDelivery(Duration term);
  // `retry_in` is for kTryLater.
  Status FinishDelivery(const Lease& lease, host::SendOutcome outcome, std::string_view detail,
                        Duration retry_in = {});

  // Empty if it was never set.
  Result<std::string> Cursor(const std::string& name);
  // kConflict unless it is still at `from`, so that of two processes only one takes a step.
  Status MoveCursor(const std::string& name, const std::string& from, const std::string& to);

  // Only of the mailboxes in which something waits.
  Result<std::vector<Backlog>> Backlogs();
};

}  // namespace mailcell::storage::inline queue
