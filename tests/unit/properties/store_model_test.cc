// Random steps of senders, workers and reviewers on a real store, beside a model that knows only
// what each was told. Whatever the order, nothing runs that the model does not allow (G8).
#include <set>

#include "tests/fuzz/target.h"
#include "tests/support/store_fixture.h"
#include "tests/unit/properties/dice.h"

namespace mailcell::storage {
namespace {

enum class Stage { kUnapproved, kMayRun, kRunning, kInDoubt, kRefused, kDone, kWithdrawn };

struct Promise {
  std::string message_id;
  Proposal seen;  // By its first approver.
  std::set<char> people;
  Stage stage = Stage::kUnapproved;
  std::string token;  // Of its latest attempt.
  bool lapsed = false;

  bool MayHaveRun() const {
    return stage == Stage::kRunning || stage == Stage::kInDoubt || stage == Stage::kDone;
  }
  bool IsInDoubt() const {
    return stage == Stage::kInDoubt || (stage == Stage::kRunning && lapsed);
  }
};

class StoreModel : public StoreTest, public testing::WithParamInterface<std::uint64_t> {
 protected:
  void Step() {
    const std::size_t roll = dice_.Below(100);
    if (roll < 3 || ids_.empty()) return Arrive();
    if (roll < 18) return WorkOnAJob();
    if (roll < 34) return Dispatch();
    if (roll < 46) return FinishAnAttempt();
    if (roll == 46) return Restart();
    // Mostly the latest mail, so that steps meet.
    const std::size_t back =
        dice_.Below(std::min<std::size_t>(ids_.size(), dice_.OneIn(8) ? 99 : 3));
    const Ticket message = Must(store->queue().Get(ids_[ids_.size() - 1 - back]));
    if (roll < 75) return Approve(message);
    if (roll < 85) return Resolve(message);
    Revise(message);
  }

  void CheckTheEnd() {
    EXPECT_GE(attempts_, 10) << "too little ran for this to show anything";
    EXPECT_EQ(Must(store->queue().Count({.with_finished = true})), std::ssize(ids_));  // G1
    for (std::size_t i = 0; i < ids_.size(); ++i) {
      EXPECT_EQ(Must(store->queue().RawMail(ids_[i])), fmt::format("mail {}", i));
    }
    const std::vector<AuditEntry> log = Must(store->audit().Entries(""));
    EXPECT_EQ(Must(store->audit().Verify()).entries, std::ssize(log));
    EXPECT_EQ(std::ranges::count(log, "sending", &AuditEntry::event) +
                  std::ranges::count(log, "acting", &AuditEntry::event),
              attempts_);
  }

 private:
  void Restart() { store = Connect(); }

  void Arrive() {
    const bool again = !ids_.empty() && dice_.OneIn(4);
    const std::size_t number = again ? dice_.Below(ids_.size()) : ids_.size();
    const std::string raw = fmt::format("mail {}", number);
    Arrival arrival = ArrivalOf(raw);
    arrival.headers.requester = fmt::format("buyer{}@example.org", number);
    const Spooled spooled = Must(store->spool().Add({}, raw, {arrival})).at(0);
    REQUIRE(spooled.redelivery == again);
    if (!again) ids_.push_back(spooled.id);
    REQUIRE(spooled.id == ids_[number]);
  }

  // Neighbouring messages ask for the same refunds.
  VettedAction Refund() {
    const std::string order = std::to_string(ids_.size() / 2 + dice_.Below(2));
    return {.call = {"refund", {{"order", order}}},
            .approvals_needed = dice_.OneIn(3) ? 2 : 1,
            .once_key = order};
  }

  void WorkOnAJob() {
    if (const auto job = Must(store->jobs().ClaimJob(dice_.OneIn(5) ? kLapsed : kLong, 2))) {
      jobs_.push_back(job->lease);
      latest_job_[job->lease.id] = job->lease.token;
    }
    if (jobs_.empty() || dice_.OneIn(4)) return;
    std::swap(jobs_[dice_.Below(jobs_.size())], jobs_.back());
    const Lease lease = jobs_.back();
    jobs_.pop_back();
    TriageOutcome outcome{.draft = Words()};
    if (dice_.OneIn(2)) outcome.actions.push_back(Refund());
    const bool fails = dice_.OneIn(8);
    const Status status = fails ? store->jobs().FailJob(lease, "no cell", std::nullopt)
                                : store->jobs().FinishJob(lease, outcome, {});
    if (!status.ok()) return REQUIRE(status.error().code == Code::kConflict);
    REQUIRE(latest_job_[lease.id] == lease.token);
    if (!fails) Withdraw(lease.id);
  }

  void Approve(const Ticket& message) {
    if (message.proposals().empty()) return;
    const Proposal proposal = dice_.Pick(message.proposals());
    const std::string actor = dice_.Pick(std::array{"ann", "ann (web)", "bob"});
    const std::int64_t seen = Seen(message);
    if (!Took(store->queue().Approve(message.id, seen, actor, proposal.id))) return;
    REQUIRE(seen == message.revision && proposal.revision == seen);
    Promise& promise =
        promises_.try_emplace(proposal.id, Promise{message.id, proposal}).first->second;
    REQUIRE(promise.stage == Stage::kUnapproved);
    promise.people.insert(actor.front());
    if (!proposal.action || std::ssize(promise.people) >= proposal.action->approvals_needed) {
      promise.stage = Stage::kMayRun;
    }
  }

  void Revise(const Ticket& message) {
    const std::string& id = message.id;
    const std::int64_t seen = Seen(message);
    const std::size_t roll = dice_.Below(10);
    if (roll == 0) return RejectOne(message);
    if (roll == 1) return static_cast<void>(Took(store->queue().Reopen(id, "ann")));
    const Result<Ticket> revised = [&] {
      if (roll == 2) return store->queue().Reject(id, seen, "no", "ann");
      if (roll == 3) return store->queue().Close(id, seen, "solved", "ann");
      if (roll == 4) return store->queue().Redraft(id, seen, "shorter", "ann");
      if (roll == 5) return store->queue().AddAction(id, seen, Refund(), "ann");
      if (roll == 6) return store->queue().SetRequester(id, seen, id + "@example.org", "ann");
      return store->queue().Edit(id, seen, {.body = Words(), .follow_up = roll == 7}, "ann");
    }();
    if (!Took(revised)) return;
    REQUIRE(seen == message.revision);
    Withdraw(id);
  }

  void RejectOne(const Ticket& message) {
    if (message.proposals().empty()) return;
    const Proposal proposal = dice_.Pick(message.proposals());
    if (!Took(store->queue().Reject(message.id, message.revision, "no", "bob", proposal.id)))
      return;
    REQUIRE(!promises_[proposal.id].MayHaveRun());
    promises_[proposal.id].stage = Stage::kWithdrawn;
    // The reply may announce the action, so it needs approving again.
    if (message.reply && promises_.contains(message.reply->id)) {
      Promise& reply = promises_[message.reply->id];
      if (reply.stage == Stage::kMayRun) reply.stage = Stage::kUnapproved;
    }
  }

  // A person's word on an attempt that did not end well.
  void Resolve(const Ticket& message) {
    const std::size_t roll = dice_.Below(3);
    const auto if_unknown = roll == 1 ? Queue::IfUnknown::kSendAgain : Queue::IfUnknown::kRefuse;
    for (const Proposal& proposal : message.proposals()) {
      const Result<Ticket> after =
          roll == 0 ? store->queue().Confirm(message.id, "ann", proposal.id)
                    : store->queue().Retry(message.id, if_unknown, "ann", proposal.id);
      // With a triage to repeat, that is what Retry does.
      if (!Took(after) || (roll != 0 && after->state == MessageState::kSpooled)) continue;
      Promise& promise = promises_.at(proposal.id);
      const bool retriable = promise.stage == Stage::kRefused || promise.stage == Stage::kMayRun;
      REQUIRE(promise.IsInDoubt() ? roll != 2 : roll != 0 && retriable);
      promise.stage = roll == 0 ? Stage::kDone : Stage::kMayRun;
    }
  }

  void Dispatch() {
    const bool lapses = dice_.OneIn(4);
    const std::optional<Delivery> delivery =
        Must(store->outbox().ClaimDelivery(lapses ? kLapsed : kLong));
    if (!delivery) return;
    const Proposal& proposal = delivery->proposal;
    Promise& promise = promises_[proposal.id];
    REQUIRE(promise.stage == Stage::kMayRun);
    REQUIRE(proposal.revision == Must(store->queue().Get(promise.message_id)).revision);
    REQUIRE(proposal.body == promise.seen.body && proposal.action == promise.seen.action);
    REQUIRE(proposal.to == promise.seen.to && proposal.to == delivery->message.headers.requester);
    if (proposal.action) {
      for (const auto& [id, other] : promises_) {
        REQUIRE(!other.MayHaveRun() || !other.seen.action ||
                other.seen.action->once_key != proposal.action->once_key);
      }
    } else {
      for (const Proposal& action : delivery->message.actions) {
        REQUIRE(promises_[action.id].stage == Stage::kDone);
      }
    }
    promise.stage = Stage::kRunning;
    promise.token = delivery->lease.token;
    promise.lapsed = lapses;
    deliveries_.push_back(delivery->lease);
    ++attempts_;
  }

  // A dispatcher comes back, perhaps late, perhaps twice.
  void FinishAnAttempt() {
    if (deliveries_.empty()) return;
    std::swap(deliveries_[dice_.Below(deliveries_.size())], deliveries_.back());
    const Lease lease = deliveries_.back();
    if (!dice_.OneIn(8)) deliveries_.pop_back();
    const auto [outcome, stage] =
        dice_.Pick(std::array{std::pair{host::SendOutcome::kSent, Stage::kDone},
                              std::pair{host::SendOutcome::kSent, Stage::kDone},
                              std::pair{host::SendOutcome::kTryLater, Stage::kMayRun},
                              std::pair{host::SendOutcome::kRefused, Stage::kRefused},
                              std::pair{host::SendOutcome::kUnknown, Stage::kInDoubt}});
    Promise& promise = promises_.at(lease.id);
    const bool current = promise.stage == Stage::kRunning && promise.token == lease.token;
    const bool taken = store->outbox().FinishDelivery(lease, outcome, "said the server").ok();
    REQUIRE(taken ? current : !current || promise.lapsed);
    if (taken) promise.stage = stage;
  }

  // What was approved of a message and has not run may no longer do so.
  void Withdraw(const std::string& message_id) {
    for (auto& [id, promise] : promises_) {
      if (promise.message_id != message_id) continue;
      REQUIRE(promise.stage != Stage::kRunning || promise.lapsed);
      if (promise.stage == Stage::kMayRun) promise.stage = Stage::kWithdrawn;
    }
  }

  // A refusal must be one of the rules', and not a fault of the database.
  static bool Took(const Result<Ticket>& decision) {
    if (decision.ok() || decision.error().code == Code::kConflict ||
        decision.error().code == Code::kNotFound) {
      return decision.ok();
    }
    throw std::runtime_error(decision.error().message);
  }

  // Now and then a reviewer's screen is out of date.
  std::int64_t Seen(const Ticket& message) { return message.revision - (dice_.OneIn(8) ? 1 : 0); }
  std::string Words() { return fmt::format("Text {}\n", dice_.Below(1'000'000)); }

  Dice dice_{FirstSeed() + GetParam()};
  std::vector<std::string> ids_;
  std::vector<Lease> jobs_;
  std::map<std::string, std::string> latest_job_;  // Tokens, by message.
  std::vector<Lease> deliveries_;
  std::map<std::string, Promise> promises_;  // By proposal.
  std::int64_t attempts_ = 0;
};

TEST_P(StoreModel, G8OnlyWhatWasApprovedRunsAndOnlyOnce) {
  for (int step = 0; step < 1500; ++step) {
    ASSERT_NO_THROW(Step()) << "seed " << FirstSeed() + GetParam() << ", step " << step;
  }
  CheckTheEnd();
}

INSTANTIATE_TEST_SUITE_P(Walks, StoreModel, testing::Range<std::uint64_t>(0, 3));

}  // namespace
}  // namespace mailcell::storage
