// Reading and checking the audit log, to which every part adds.
#pragma once

#include "storage/queue/part.h"

namespace mailcell::storage::inline queue {

class AuditLog : public Part {
 public:
  using Part::Part;

  // Of one message, or of all if `id` is empty.
  Result<std::vector<AuditEntry>> Entries(const std::string& id);
  // kMalformed names the first entry that was altered or removed. Unless `kept_head` is empty, it
  // must be the hash of some entry, which shows that the log up to there was not rebuilt.
  Result<AuditHead> Verify(const std::string& kept_head = {});
};

}  // namespace mailcell::storage::inline queue
