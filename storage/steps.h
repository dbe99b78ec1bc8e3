// Steps that the store's transactions share. Only storage/ includes this.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "storage/database.h"
#include "storage/records.h"

namespace mailcell {

// The actor of all that no person did.
inline constexpr std::string_view kService = "mailcell";

// Empty values are left out.
void AppendAudit(Transaction& tx, const std::string& message_id, std::string_view event,
                 std::string_view actor, const std::map<std::string, std::string>& detail);

// Without its report.
Result<Message> LoadMessage(Transaction& tx, const std::string& id);
// Every change to a message ends with this. It derives the state anew and sets the problem.
void Settle(Transaction& tx, const std::string& id, std::string_view problem = {});

// Raises the revision and voids what has not run. Proposes `actions`, and `body` unless it is
// empty, for the requester: the recipient is never an argument (G6). Returns the new revision.
struct ProposedAction {
  Call call;
  std::string author;
};
std::int64_t BeginRevision(Transaction& tx, const Message& message, std::string_view body,
                           std::string_view author, const std::vector<ProposedAction>& actions);
// Plans the attempt to send an approved reply, once it waits for no action.
void ReleaseReply(Transaction& tx, const std::string& message_id);
void QueueJob(Transaction& tx, const std::string& id, JobKind kind, std::string_view hint = {});
void NotePastAnswersChanged(Transaction& tx);
// Also plans an attempt if `state` is kApproved, and cancels any planned one if not.
void SetProposalState(Transaction& tx, const std::string& proposal_id, ProposalState state,
                      Duration delay = {});

struct DueWork {
  std::string id;
  std::int64_t attempts = 0;
  bool lapsed = false;  // A worker took it and was not heard from again.
};
std::optional<DueWork> NextDue(Transaction& tx, Work work, const std::string& only_id = {});
// Counts an attempt.
Lease TakeLease(Transaction& tx, Work work, const std::string& id, Duration term);
Status CheckLease(Transaction& tx, const Lease& lease);

}  // namespace mailcell
