// What one mailbox's drafts can draw on: its knowledge folder and the team's past answers.
#pragma once

#include <string>
#include <vector>

#include "base/evidence.h"
#include "storage/store.h"

namespace mailcell {

// Any thread may call.
class Library {
 public:
  // `folder` may be empty. With no `store` there are no past answers; else it must outlive this.
  Library(std::string folder, Store* store, std::string mailbox);

  // Takes up what has changed since the last call. It is cheap if nothing has.
  Status Refresh();
  bool empty() const;
  // A few passages, best first, without ids. None holds a detail of any customer.
  Result<std::vector<Passage>> Search(const std::string& query) const;
};

}  // namespace mailcell
