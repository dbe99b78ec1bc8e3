// Finding what to erase when a person asks to be forgotten.
#pragma once

#include <string>
#include <vector>

#include "storage/queue/records.h"

namespace mailcell::storage::inline queue {

struct ErasureQuery {
  std::vector<std::string> spellings;  // Of one address, or of one "@domain". In lower case.
  std::vector<std::string> ids;
};

struct ErasurePlan {
  // Their mail, the team's mail to them, the same mail in other mailboxes, and bounces of replies
  // to it.
  std::vector<QueueRow> messages;
  // Other people's mail in which the address occurs. Only a person can say whether that should go
  // too.
  std::vector<std::string> mentioned_in;
};

}  // namespace mailcell::storage::inline queue
