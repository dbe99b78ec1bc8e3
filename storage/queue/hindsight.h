// What happened in a time that the queue has lost by going back, and must not happen again. Only
// storage/ includes this.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "storage/database.h"

namespace mailcell::storage::inline queue {

// Ids and digests only, so that no purge has to reach it.
struct Fact {
  // A reply or an action may have gone out; that has also finished the message; it was erased.
  enum class Kind { kAttempted, kAnswered, kErased };

  Kind kind = Kind::kAttempted;
  std::string message_id;  // Empty if only `once_digest` is left.
  std::string mailbox;
  std::string fingerprint;
  std::string proposal_id;  // Empty for an erasure, and for a colleague's own answer.
  std::string once_digest;
};
constexpr auto NamesOf(Fact::Kind) { return std::array{"attempted", "answered", "erased"}; }

// `row` has a column for each member.
Fact FactIn(Row& row);
// What a queue knows now of one message, and of all.
std::vector<Fact> FactsAbout(Transaction& tx, const std::string& id);
std::vector<Fact> AllFacts(Transaction& tx);

// These two pass over a fact of the other's kind, and one that the queue knows or has been told.
// Withdraws the message's proposals, now or when it is imported.
void RecallEffect(Transaction& tx, const Fact& fact);
// Erases the message, and keeps it out of an import. True if it was there.
bool RecallErasure(Transaction& tx, const Fact& fact);
// Whether that has anything to do.
bool IsForgottenErasure(Transaction& tx, const Fact& fact);

// For a message that has just been imported.
void RecallEffectsOf(Transaction& tx, const std::string& id, const Arrival& arrival);

}  // namespace mailcell::storage::inline queue
