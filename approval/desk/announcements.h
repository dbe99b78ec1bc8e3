// Whether what a reply tells the customer agrees with the actions that will happen.
#pragma once

#include <functional>

#include "approval/desk/promises.h"
#include "approval/desk/records.h"

namespace mailcell::approval::inline desk {

// Refuses a reply that announces an action which was rejected or has failed, or promises the same.
Status CheckNothingAbandonedIsAnnounced(const Ticket& message);
// The model's draft for when `action` is rejected. Nothing if a person has written the reply, or if
// the host cannot tell which of its words announce that.
std::optional<std::string> DraftWithout(const Ticket& message, const Proposal& action);

struct Refunds {
  bool any = false;
  std::vector<std::int64_t> amounts;  // In hundredths.
};
Refunds ProposedRefunds(const Ticket& message);
// Those in `body` that no action, looked-up record or quoted policy backs.
std::vector<Promise> UnbackedRefunds(const Ticket& message, std::string_view body);

// For each value that the operator's own data gave.
void ForEachCell(
    const Evidence& evidence,
    const std::function<void(const std::string& column, const std::string& value)>& visit);

}  // namespace mailcell::approval::inline desk
