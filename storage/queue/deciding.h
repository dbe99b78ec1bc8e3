// What every decision of a person's has in common. Only storage/ includes this.
#pragma once

#include <string>
#include <string_view>

#include "storage/queue/steps.h"

namespace mailcell::storage::inline queue {

// Loads a message that is still open to a decision on the revision `seen`.
Result<Ticket> LoadUndecided(Transaction& tx, const std::string& id, std::int64_t seen);
Status CheckTriageIsOver(const Ticket& message);
// Refuses while a proposal is being carried out.
Status CheckNothingRuns(const Ticket& message);
// Refuses while a proposal may or may not have been carried out.
Status CheckNothingUnknown(const Ticket& message);
Error MayHaveHappened(const Ticket& message, const Proposal& proposal);

// For the audit log: each with the start of its digest.
std::string NamesOfFiles(const std::vector<ReplyFile>& files);
// `proposal` is null for a decision on the whole message.
void RecordDecision(Transaction& tx, const Ticket& message, const Proposal* proposal,
                    std::string_view decision, const std::string& actor,
                    std::string_view reason = {});
// Loads a message whose proposals may be replaced.
Result<Ticket> LoadRevisable(Transaction& tx, const std::string& id, std::int64_t seen);
// Makes a finished message open, and proposes again what had not run.
Status ReopenMessage(Transaction& tx, const Ticket& message, const std::string& actor);

}  // namespace mailcell::storage::inline queue
