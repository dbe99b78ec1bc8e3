// The one place where the stages meet.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/host/event.h"
#include "base/fd.h"
#include "base/result.h"
#include "storage/queue/records.h"
#include "storage/settings.h"

namespace mailcell {

class Database;
struct SenderHistory;
struct ErasureQuery;
struct ErasurePlan;
struct RolePresence;
struct HealthSnapshot;

// Each call is one transaction: on success all of it is on disk, with its audit entries, and on
// failure none. Any thread may call. kBusy means that the database stayed locked for seconds, or
// that its server is away; if that went during a commit, the message says that all may have been
// stored.
class Store {
 public:
  enum class IfMissing { kCreate, kFail };

  // Brings an older database up to date, and refuses a newer one.
  static Result<std::unique_ptr<Store>> Open(const StorageSettings& settings, IfMissing if_missing);
  static Result<std::unique_ptr<Store>> Open(const std::string& state_dir, IfMissing if_missing) {
    return Open(StorageSettings{state_dir}, if_missing);
  }
  // For a role, which must start while a server is away: that shows only in later calls.
  static Result<std::unique_ptr<Store>> Attach(const StorageSettings& settings);
  ~Store();

  // ---- The spool ----

  // Stores the mail and queues its triage, or recognises a redelivery. One result per arrival.
  // kTooLarge if the limits leave no room for it.
  Result<std::vector<Spooled>> Spool(const Envelope& envelope, std::string_view raw,
                                     const std::vector<Arrival>& arrivals,
                                     const SpoolTerms& terms = {});
  Result<std::string> RawMail(const std::string& id);
  // True if `header_id` is the Message-ID of a reply that was approved here.
  Result<bool> IsOwnReply(const std::string& header_id);
  // The messages that a colleague's mail answers, if its heading and recipients are these.
  Result<std::vector<std::string>> AnsweredBy(const HeaderFacts& headers,
                                              const std::vector<std::string>& recipients);
  // Adds that mail to their threads and closes their drafts. Returns its ids, one for each mailbox;
  // a second copy of it changes nothing.
  Result<std::vector<Spooled>> SpoolAnswer(const Envelope& envelope, std::string_view raw,
                                           const HeaderFacts& headers,
                                           const std::vector<std::string>& recipients);

  // ---- The gate ----

  // Nothing while a report can still come, unless `time_is_up`. What is rejected gets no draft.
  Result<std::optional<GateDecision>> DecideGate(const GateWait& visit, bool time_is_up);
  // The copies of this message that are in the MTA's hold queue. Each delivery leaves one.
  Result<std::vector<GateDecision>> HeldCopies(const std::string& id);
  Status EndHold(const std::string& visit, Hold how, const std::string& actor);

  // ---- Leases. A call with a lease that was lost returns kConflict. ----

  // A descriptor that becomes readable when any process adds such work. Read it to reset it.
  Result<Fd> Watch(Work work);
  // Nothing if no work is planned.
  Result<std::optional<Duration>> TimeUntilDue(Work work, JobFilter filter = JobFilter::kAny);
  // Passes over leases that were lost.
  Status Renew(const std::vector<Lease>& leases, Duration term);

  // ---- Triage ----

  // Takes the due job whose turn it is. An attempt whose lease lapsed counts as failed, so that a
  // message which kills its worker also ends in front of a person.
  Result<std::optional<TriageJob>> ClaimJob(Duration term, std::int64_t max_attempts,
                                            const std::string& only_id = {},
                                            JobFilter filter = JobFilter::kAny);
  // Ends a job of the kind kGate, and may end another, if the gate rejects what was found.
  Status StoreReport(const Lease& lease, const Report& report,
                     const std::vector<PngPreview>& previews, const CellInfo& cell);
  // Adds to the audit log of the job's message.
  Status Record(const Lease& lease, const Event& event);
  // Begins a new revision, with the draft and the actions as proposals if there is a requester.
  Status FinishJob(const Lease& lease, const TriageOutcome& outcome, const CellInfo& cell);
  // With no `retry_in` the message becomes `failed`, or after a redraft keeps its old draft.
  Status FailJob(const Lease& lease, std::string_view reason, std::optional<Duration> retry_in);
  // For a fault of the host and not of the message: the attempt is not counted.
  Status PostponeJob(const Lease& lease, std::string_view reason, Duration retry_in);

  // Counts `tokens`, which may be fewer than none, for today. kTooLarge if they would pass `limit`.
  Status SpendTokens(std::int64_t tokens, std::int64_t limit);

  // ---- What drafts and training draw on ----

  // The other mail of this message's thread, oldest first. An id joins only mail between the same
  // mailbox and the same customer (G6).
  Result<std::vector<ThreadEntry>> Thread(const std::string& id);
  // The newest `count`: replies that were sent from here, and the team's imported mail.
  Result<std::vector<PastAnswer>> PastAnswers(const std::string& mailbox, std::int64_t count);
  // Changes whenever PastAnswers may have.
  Result<std::int64_t> PastAnswersVersion();
  // Of one mailbox, or of all if it is empty.
  Result<std::vector<Correction>> Corrections(const std::string& mailbox);

  // ---- The queue ----

  // The id that begins with `prefix`. Fails if there is none, or several.
  Result<std::string> ResolveId(std::string_view prefix);
  Result<Ticket> Get(const std::string& id);
  Result<std::vector<Ticket>> List(const QueueQuery& query = {});
  // Takes no notice of the limit and the offset.
  Result<std::int64_t> Count(const QueueQuery& query);
  // Only of the mailboxes in which something waits.
  Result<std::vector<Backlog>> Backlogs();
  // See storage/queue/sender_history.h.
  Result<SenderHistory> SenderHistoryOf(const Ticket& message);
  // Fails if another message has proposed or done what `action` may do only once.
  Status CheckNotProposedElsewhere(const VettedAction& action, const std::string& id);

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

  // ---- The outbox ----

  // Commits the intent to carry out an approved proposal. An attempt whose lease lapsed becomes
  // `unknown` and is not handed out again (G8).
  Result<std::optional<Delivery>> ClaimDelivery(Duration term);
  // `retry_in` is for kTryLater.
  Status FinishDelivery(const Lease& lease, SendOutcome outcome, std::string_view detail,
                        Duration retry_in = {});

  // ---- Bookmarks: how far a recurring chore has got ----

  // Empty if it was never set.
  Result<std::string> Cursor(const std::string& name);
  // kConflict unless it is still at `from`, so that of two processes only one takes a step.
  Status MoveCursor(const std::string& name, const std::string& from, const std::string& to);

  // ---- Erasure: see storage/queue/erasure.h ----

  Result<ErasurePlan> PlanErasure(const ErasureQuery& query);
  // Leaves an entry in the audit log, and takes the details from its others. kConflict while it is
  // being acted on or the MTA holds it.
  Status Erase(const std::string& id, const std::string& actor);
  // Erases at most `count` messages that were finished more than `age` ago, and says how many.
  Result<std::int64_t> EraseExpired(Duration age, std::int64_t count, const std::string& actor);
  // These two are many transactions. The first clears erased words from the search index and the
  // write-ahead log. The second also writes the whole file anew, and keeps writers waiting
  // meanwhile. On PostgreSQL both are left to the server.
  Status SweepErased();
  Status Compact();

  // ---- Operation ----

  // Writes a consistent copy as an SQLite file, synced and checked, and returns the head of its
  // audit log.
  Result<AuditHead> BackUp(const std::string& path);
  Result<HealthSnapshot> ReadHealth();
  // Of this process. It lapses unless it is repeated.
  Status Announce(const RolePresence& presence);
  Status Depart(const RolePresence& presence);

  // ---- The audit log ----

  // For what changes nothing else. `id` is empty if it concerns no message.
  Status Note(const std::string& id, std::string_view event, const std::string& actor,
              const std::map<std::string, std::string>& detail);
  // Of one message, or of all if `id` is empty.
  Result<std::vector<AuditEntry>> Audit(const std::string& id);
  // kMalformed names the first entry that was altered or removed. Unless `kept_head` is empty, it
  // must be the hash of some entry, which shows that the log up to there was not rebuilt.
  Result<AuditHead> VerifyAudit(const std::string& kept_head = {});

 private:
  explicit Store(std::unique_ptr<Database> database);

  std::unique_ptr<Database> database_;
};

}  // namespace mailcell
