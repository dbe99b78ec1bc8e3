// Messages as a reviewer reads them in a terminal. `columns` is its width, or 0 for no limit.
#pragma once

#include <string>
#include <vector>

#include "storage/records.h"

namespace mailcell {

// As much of an id as tables and hints show.
std::string ShortId(const std::string& id);

std::string QueueTable(const std::vector<Message>& messages, Timestamp now, std::size_t columns);
std::string AuditTable(const std::vector<AuditEntry>& entries);

enum class Extent { kExcerpts, kFullText };
// A message without an id, as `scan` makes, is shown without what only the queue knows.
std::string MessageText(const Message& message, Extent extent, std::size_t columns);

}  // namespace mailcell
