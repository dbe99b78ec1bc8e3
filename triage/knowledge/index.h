// Passages in a full-text index in memory.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/protocol/evidence.h"
#include "base/result.h"
#include "storage/database.h"

namespace mailcell::triage::knowledge {

// Only the passage is ever returned. The rest helps to find it.
struct IndexEntry {
  Passage passage;
  std::string title;
  std::string hints;
};

class Index {
 public:
  // An empty one.
  Index() = default;
  static Result<Index> Of(std::vector<IndexEntry> entries);

  const std::vector<IndexEntry>& entries() const { return entries_; }
  // At most `count`, best first. A passage's relevance is the share of the query's telling words
  // that it has, with rare words weighing more. The query is words, never FTS5's syntax.
  Result<std::vector<Passage>> Search(std::string_view query, std::size_t count) const;

 private:
  std::vector<IndexEntry> entries_;
  std::shared_ptr<storage::Database> database_;
};

}  // namespace mailcell::triage::knowledge
