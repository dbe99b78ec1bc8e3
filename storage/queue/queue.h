// The desk's part of the store: what waits for people, and their decisions.
#pragma once

#include "storage/queue/part.h"
#include "storage/queue/sender_history.h"

namespace mailcell::storage::inline queue {

class Queue : public Part {
 public:
  using Part::Part;

  // The id that begins with `prefix`. Fails if there is none, or several.
  Result<std::string> ResolveId(std::string_view prefix);
  Result<Ticket> Get(const std::string& id);
  Result<std::vector<Ticket>> List(const QueueQuery& query = {});
  // Takes no notice of the limit and the offset.
  Result<std::int64_t> Count(const QueueQuery& query);
  // See storage/queue/sender_history.h.
  Result<SenderHistory> SenderHistoryOf(const Ticket& message);
  Result<std::string> RawMail(const std::string& id);
  // Of one mailbox, or of all if it is empty.
  Result<std::vector<Correction>> Corrections(const std::string& mailbox);

  // The copies of this message that are in the MTA's hold queue. Each delivery leaves one.
  Result<std::vector<GateDecision>> HeldCopies(const std::string& id);
  Status EndHold(const std::string& visit, Hold how, const std::string& actor);

  // ---- Decisions. Each returns the message as it then is, or kConflict if `seen` is not its
  // ---- current revision or its state does not allow the step.

  // Begins a new revision, and voids an approval that has not been executed.
  Result<Ticket> Edit(const std::string& id, std::int64_t seen, const ReplyEdit& edit,
                      const std::string& actor);
  // Fails as Edit would, and changes nothing.
  Status CheckEditable(const std::string& id, std::int64_t seen);
  // Begins a new revision, with this action beside what was proposed.
  Result<Ticket> AddAction(const std::string& id, std::int64_t seen, const VettedAction& action,
                           const std::string& actor);
  // Voids all resolutions but the one with this number. Any but the first begins a new revision.
  // Approving, editing or adding to the first picks it too.
  Result<Ticket> Pick(const std::string& id, std::int64_t seen, std::int64_t alternative,
                      const std::string& actor);
  // Voids the proposals and what was looked up, and queues a job for a new cell.
  Result<Ticket> SetRequester(const std::string& id, std::int64_t seen, const std::string& address,
                              const std::string& actor);
  // Finishes a message that needs no answer.
  Result<Ticket> Close(const std::string& id, std::int64_t seen, std::string_view reason,
                       const std::string& actor);
  // Brings a finished message back. What was proposed and did not run needs approving anew.
  Result<Ticket> Reopen(const std::string& id, const std::string& actor);
  // Queues a job for a new cell, and voids approvals as Edit does.
  Result<Ticket> Redraft(const std::string& id, std::int64_t seen, std::string_view hint,
                         const std::string& actor);
  // Keeps the correction for training, and redrafts if what waits is still a model's work.
  Result<Ticket> Recategorise(const std::string& id, const std::string& category,
                              const std::string& actor);

  // `proposal` is "reply", an action's name or the start of an id. It may be empty unless an
  // action is proposed. One that needs two people stays pending after the first. `override_reason`
  // stands in for a verified sender.
  Result<Ticket> Approve(const std::string& id, std::int64_t seen, const std::string& actor,
                         std::string_view proposal = {}, std::string_view override_reason = {});
  // With no `proposal`, the whole message.
  Result<Ticket> Reject(const std::string& id, std::int64_t seen, std::string_view reason,
                        const std::string& actor, std::string_view proposal = {});
  enum class IfUnknown { kRefuse, kSendAgain };
  // Repeats whichever failed: the triage, or what was approved.
  Result<Ticket> Retry(const std::string& id, IfUnknown if_unknown, const std::string& actor,
                       std::string_view proposal = {});
  // Takes a person's word that a proposal whose outcome is unknown was carried out.
  Result<Ticket> Confirm(const std::string& id, const std::string& actor,
                         std::string_view proposal = {});
};

}  // namespace mailcell::storage::inline queue
