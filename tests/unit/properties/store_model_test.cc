// Random steps of senders, workers and reviewers on a real store, beside a model that knows only
// what each was told. The reviewers decide on pages that they load only now and then. Whatever the
// order, nothing runs that the model does not allow (G8), and nobody decides on what is out of
// date.
#include <set>

#include "storage/queue/account_store.h"
#include "tests/fuzz/target.h"
#include "tests/support/store_fixture.h"
#include "tests/unit/properties/dice.h"

namespace mailcell::storage {
namespace {

enum class Stage { kUnapproved, kMayRun, kRunning, kInDoubt, kRefused, kDone, kWithdrawn };

struct Promise {
  std::string message_id;
  Proposal seen;  // By its first approver.
  std::set<std::string> people;
  std::set<std::string> approvers;  // Each way in which they came.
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

struct Page {
  Ticket shown;
  bool outdated = false;  // Something has happened since that could change its reader's mind.
};

class StoreModel : public StoreTest, public testing::WithParamInterface<std::uint64_t> {
 protected:
  void SetUp() override {
    const auto accounts = Must(AccountStore::Open(storage.service));
    for (const char* name : {"ann", "bob"}) Must(accounts->Add({name}, "root"));
  }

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
    const std::string& id = ids_[ids_.size() - 1 - back];
    reviewer_ = dice_.Pick(
        std::array{Actor{"ann"}, Actor{"ann", Channel::kWeb}, Actor{"bob", Channel::kWeb}});
    Page& page = pages_[id][reviewer_.label()];
    if (page.shown.id.empty() || !dice_.OneIn(3)) page = {Must(store->queue().Get(id))};
    const Ticket& message = page.shown;
    if (roll < 75) return Approve(message);
    if (roll < 85) return Resolve(message);
    Revise(message);
  }

  void CheckTheEnd() {
    EXPECT_GE(attempts_, 10) << "too little ran for this to show anything";
    for (const Reason reason : {Reason::kStale, Reason::kColleague})
      EXPECT_GT(refusals_[reason], 0) << "too few pages were out of date";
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
    // Every third customer writes twice.
    arrival.headers.requester =
        fmt::format("buyer{}@example.org", number % 3 == 2 ? number - 1 : number);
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

  // Whether it was taken. A refusal must be one of the rules', and not a fault of the database.
  bool Decide(const Ticket& shown, const Decision& decision) {
    const Ticket before = Must(store->queue().Get(shown.id));
    const Result<QueueRow> after = store->queue().Decide(reviewer_, Seen::In(shown), decision);
    if (!after.ok()) {
      const Error& error = after.error();
      if (error.code != Code::kConflict && error.code != Code::kNotFound)
        throw std::runtime_error(error.message);
      REQUIRE(error.reason != Reason::kColleague || before.last_entry > shown.last_entry);
      ++refusals_[error.reason];
      return false;
    }
    REQUIRE(!pages_[shown.id][reviewer_.label()].outdated && shown.revision == before.revision);
    REQUIRE(before.newer_id.empty() || before.newer_id == shown.newer_id);
    return true;
  }

  // All but `author` have news, unless it is the going ahead of an action that they have approved.
  void Outdate(const std::string& id, const std::string& author,
               const Promise* going_ahead = nullptr) {
    for (auto& [reader, page] : pages_[id]) {
      const bool wanted = going_ahead != nullptr && going_ahead->seen.action &&
                          going_ahead->approvers.contains(reader);
      page.outdated = page.outdated || (reader != author && !wanted);
    }
  }

  void Approve(const Ticket& message) {
    if (message.proposals().empty()) return;
    const Proposal proposal = dice_.Pick(message.proposals());
    if (!Decide(message, decision::Approve{proposal.id})) return;
    REQUIRE(proposal.revision == message.revision);
    Promise& promise =
        promises_.try_emplace(proposal.id, Promise{message.id, proposal}).first->second;
    REQUIRE(promise.stage == Stage::kUnapproved);
    promise.people.insert(reviewer_.person);
    promise.approvers.insert(reviewer_.label());
    Outdate(message.id, reviewer_.label(), &promise);
    if (!proposal.action || std::ssize(promise.people) >= proposal.action->approvals_needed) {
      promise.stage = Stage::kMayRun;
    }
  }

  void Revise(const Ticket& message) {
    const std::size_t roll = dice_.Below(10);
    if (roll == 0) return RejectOne(message);
    if (roll == 1) return static_cast<void>(Decide(message, decision::Reopen()));
    const Decision decision = [&]() -> Decision {
      if (roll == 2) return decision::Reject{"no"};
      if (roll == 3) return decision::Close{"solved"};
      if (roll == 4) return decision::Redraft{"shorter"};
      if (roll == 5) return decision::NameRequester{message.id + "@example.org"};
      if (roll == 6) return decision::Propose{Refund()};
      return decision::Edit{.body = Words(), .follow_up = roll == 7};
    }();
    if (!Decide(message, decision)) return;
    if (roll == 2) Outdate(message.id, reviewer_.label());
    Withdraw(message.id, /*actions_too=*/roll < 6);
  }

  void RejectOne(const Ticket& message) {
    if (message.proposals().empty()) return;
    const Proposal proposal = dice_.Pick(message.proposals());
    if (!Decide(message, decision::Reject{"no", proposal.id})) return;
    REQUIRE(!promises_[proposal.id].MayHaveRun());
    promises_[proposal.id].stage = Stage::kWithdrawn;
    Outdate(message.id, reviewer_.label());
    // The reply may announce the action, so it needs approving again.
    if (message.reply && promises_.contains(message.reply->id)) {
      Promise& reply = promises_[message.reply->id];
      if (reply.stage == Stage::kMayRun) reply.stage = Stage::kUnapproved;
    }
  }

  // A person's word on an attempt that did not end well.
  void Resolve(const Ticket& message) {
    const std::size_t roll = dice_.Below(3);
    for (const Proposal& proposal : message.proposals()) {
      const Decision decision = roll == 0 ? Decision(decision::Confirm{proposal.id})
                                          : decision::Retry{proposal.id, roll == 1};
      // With a triage to repeat, that is what Retry does.
      if (!Decide(message, decision) || (roll != 0 && StateOf(message.id) == "spooled")) continue;
      Promise& promise = promises_[proposal.id];
      const bool failed = promise.stage == Stage::kRefused;
      if (roll == 0) promise.seen = proposal;  // It may never have been approved.
      if (promise.IsInDoubt()) {
        REQUIRE(roll != 2);
      } else {
        REQUIRE(roll == 0 ? proposal.action && !promise.MayHaveRun()
                          : failed || promise.stage == Stage::kMayRun);
      }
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
        REQUIRE(promises_[action.id].stage == Stage::kDone ||
                (action.abandoned() && action.revision < proposal.revision));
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
    if (!taken) return;
    promise.stage = stage;
    if (promise.seen.action && stage != Stage::kMayRun)
      Outdate(promise.message_id, {}, stage == Stage::kDone ? &promise : nullptr);
  }

  // What was approved of a message and has not run may no longer do so.
  void Withdraw(const std::string& message_id, bool actions_too = true) {
    for (auto& [id, promise] : promises_) {
      if (promise.message_id != message_id) continue;
      REQUIRE(promise.stage != Stage::kRunning || promise.lapsed);
      if (promise.stage == Stage::kMayRun && (actions_too || !promise.seen.action))
        promise.stage = Stage::kWithdrawn;
    }
  }

  std::string Words() { return fmt::format("Text {}\n", dice_.Below(1'000'000)); }

  Dice dice_{FirstSeed() + GetParam()};
  std::vector<std::string> ids_;
  std::vector<Lease> jobs_;
  std::map<std::string, std::string> latest_job_;  // Tokens, by message.
  std::vector<Lease> deliveries_;
  std::map<std::string, Promise> promises_;  // By proposal.
  std::int64_t attempts_ = 0;
  Actor reviewer_;                                            // Whose turn it is.
  std::map<std::string, std::map<std::string, Page>> pages_;  // By message and reviewer.
  std::map<Reason, int> refusals_;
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
