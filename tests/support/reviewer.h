// A decision straight on the store, by a person who has just read the message.
#pragma once

#include "storage/queue/queue.h"

namespace mailcell {

namespace decision = storage::decision;

// `revision` is the one that they believe to have read.
inline Result<storage::QueueRow> DecideAs(const std::string& login, storage::Queue& queue,
                                          const std::string& id,
                                          std::optional<std::int64_t> revision,
                                          const storage::Decision& decision) {
  ASSIGN_OR_RETURN(const storage::Ticket message, queue.Get(id));
  storage::Seen seen = storage::Seen::In(message);
  seen.revision = revision;
  return queue.Decide({login}, seen, decision);
}

}  // namespace mailcell
