// What the host notices about a message and its draft. docs/review.md lists the codes.
#pragma once

#include <vector>

#include "approval/desk/desk.h"
#include "storage/queue/sender_history.h"

namespace mailcell {

// `message` is whole, as Store::Get gives it. Only what can still be sent or run is warned of.
std::vector<Warning> WarningsFor(const Ticket& message, const SenderHistory& history,
                                 const DeskMailbox& mailbox, const DeskSettings& settings);

// Whether whoever approves this action next has to say why it may run for this sender.
bool NeedsOverride(const Ticket& message, const Proposal& proposal);

}  // namespace mailcell
