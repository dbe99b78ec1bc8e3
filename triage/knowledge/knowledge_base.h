// What one mailbox's drafts can draw on: its knowledge folder and the team's past answers.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/protocol/evidence.h"
#include "storage/queue/jobs.h"
#include "triage/knowledge/index.h"
#include "triage/knowledge/knowledge.h"

namespace mailcell::triage::knowledge {

// Any thread may call.
class KnowledgeBase {
 public:
  // `folder` may be empty. With no `jobs` there are no past answers; else it must outlive this.
  KnowledgeBase(std::string folder, storage::Jobs* jobs, std::string mailbox);

  // Takes up what has changed since the last call. It is cheap if nothing has. A long history
  // is read again at most once a minute. A file that cannot be read is logged and left out.
  Status Refresh();
  bool empty() const;
  // A few passages, best first, without ids. None holds a detail of any customer.
  Result<std::vector<Passage>> Search(const std::string& query) const;

 private:
  Status RefreshKnowledge();
  Status RefreshPastAnswers();

  const std::string folder_;
  storage::Jobs* const jobs_;
  const std::string mailbox_;
  mutable std::mutex mutex_;  // Guards all below.
  KnowledgeListing listing_;
  Index knowledge_;
  Index past_answers_;
  std::optional<std::int64_t> answers_version_;  // Of the store, when past_answers_ was made.
  Deadline answers_kept_until_;
};

}  // namespace mailcell::triage::knowledge
