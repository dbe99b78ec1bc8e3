// Steps that the store's transactions share. Only storage/ includes this.
#pragma once

#include <map>
#include <set>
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

// The same, and returns the message.
Result<Message> Conclude(Transaction& tx, const std::string& id);
// For the rows of a query that begins with kSelectMessages.
inline constexpr std::string_view kSelectMessages =
    "SELECT m.*, t.triage, t.author, coalesce(t.cell, r.cell) AS cell, c.category AS corrected"
    " FROM messages m LEFT JOIN reports r ON r.message_id = m.id"
    " LEFT JOIN triages t ON t.message_id = m.id LEFT JOIN corrections c ON c.message_id = m.id ";
Result<Message> MessageIn(Transaction& tx, Row& row);
// The proposals of one revision, whatever their state.
Result<std::vector<Proposal>> ProposalsOfRevision(Transaction& tx, const std::string& id,
                                                  std::int64_t revision);
std::vector<ThreadEntry> LoadThread(Transaction& tx, const std::string& id);
void SetNotice(Transaction& tx, const std::string& id, std::string_view notice);
// Keep what a message names, to compare with the sender's later mail.
void NoteAccounts(Transaction& tx, const Message& message, const std::set<std::string>& accounts);
void NoteInvoice(Transaction& tx, const Message& message, const Triage& triage);
// Makes it findable by its heading and by `text`.
void IndexMessage(Transaction& tx, const std::string& id, std::string_view text);

// Raises the revision, voids what has not run, and proposes `proposals` anew. Of each, only the
// author and the body and files, or the action, count: the recipient is never an argument (G6).
// Returns the new revision.
std::int64_t BeginRevision(Transaction& tx, const Message& message,
                           const std::vector<Proposal>& proposals);
// Voids what has not run, and makes the message `closed`.
void CloseMessage(Transaction& tx, const Message& message, std::string_view notice,
                  std::string_view actor);
// Brings back the messages whose replies `bounce` names. Returns their ids.
Result<std::vector<std::string>> ReopenBounced(Transaction& tx, const Message& bounce,
                                               const Report& report);
// Returns its id.
std::string AddMessage(Transaction& tx, const Envelope& envelope, std::string_view raw,
                       const std::string& digest, const Arrival& arrival);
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
