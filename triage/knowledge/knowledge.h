// A mailbox's knowledge folder.
#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "triage/knowledge/index.h"

namespace mailcell::triage::knowledge {

// The folder as it is now, without the content of its files.
struct KnowledgeListing {
  std::vector<std::string> names;     // Of its text files, within it.
  std::vector<std::string> problems;  // What is left out, and why.
  std::string stamp;                  // Differs whenever a file does.

  bool operator==(const KnowledgeListing&) const = default;
};

struct Knowledge {
  std::vector<IndexEntry> entries;
  std::vector<std::string> problems;  // With those of the listing.
};

// Fails only if the folder itself cannot be listed.
Result<KnowledgeListing> ListKnowledge(const std::string& folder);
Knowledge ReadKnowledge(const std::string& folder, const KnowledgeListing& listing);

}  // namespace mailcell::triage::knowledge
