// What the host notices about a message and its draft. docs/review.md lists the codes.
#pragma once

#include <vector>

#include "approval/desk/desk.h"
#include "storage/queue/sender_history.h"

namespace mailcell::approval::inline desk {

// `message` is whole, as Queue::Get gives it. Only what can still be sent or run is warned of.
std::vector<storage::Warning> WarningsFor(const storage::Ticket& message,
                                          const storage::SenderHistory& history,
                                          const DeskMailbox& mailbox, const DeskSettings& settings);

// Whether whoever approves this action next has to say why it may run for this sender.
bool NeedsOverride(const storage::Ticket& message, const storage::Proposal& proposal);

}  // namespace mailcell::approval::inline desk
