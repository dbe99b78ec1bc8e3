// Messages as a reviewer reads them in a terminal. `columns` is its width, or 0 for no limit.
#pragma once

#include <string>
#include <vector>

#include "approval/views/terminal.h"
#include "storage/queue/records.h"

namespace mailcell::approval::views {

// What the gate did with it, in a few words. Empty if it did not come that way.
std::string GateText(const storage::Ticket& message);

std::string QueueTable(const std::vector<storage::Ticket>& messages, Timestamp now,
                       std::size_t columns, Colour colour = Colour::kOff);
std::string AuditTable(const std::vector<storage::AuditEntry>& entries);

enum class Extent { kExcerpts, kFullText };
// A message without an id, as `scan` makes, is shown without what only the queue knows.
std::string MessageText(const storage::Ticket& message, Extent extent, std::size_t columns,
                        Colour colour = Colour::kOff);

struct ReviewText {
  std::vector<std::string> lines;
  std::size_t decision = 0;  // From this line on are the warnings, and all that approval would do.
};
ReviewText MessageForReview(const storage::Ticket& message, Extent extent, std::size_t columns,
                            Colour colour);

}  // namespace mailcell::approval::views
