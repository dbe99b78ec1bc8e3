// The gate's decisions, in every order in which milter and worker can meet in the store.

#include "base/crypto.h"
#include "milter/gate.h"
#include "storage/intake/intake.h"
#include "storage/queue/health.h"
#include "tests/support/reviewer.h"
#include "tests/support/store_fixture.h"

namespace mailcell::storage::intake {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class GateStore : public StoreTest {
 protected:
  // Another delivery of the same mail each time.
  GateWait Arrive(const GatePolicy& policy = {.dangerous = GateAction::kReject}) {
    GateWait visit{NewId(), policy};
    id = Must(store->spool().Add({.queue_id = "Q1"}, "raw", {ArrivalOf("gated")}, {.gate = visit}))
             .at(0)
             .id;
    return visit;
  }

  void Detonate(Severity severity) {
    const TriageJob job = Must(store->jobs().ClaimJob(kLong, 3)).value();
    ASSERT_EQ(job.kind, JobKind::kGate);
    Must(store->jobs().StoreReport(
        job.lease, {.findings = {{"macro", severity}, {"x\r\nBcc: y", severity}}}, {}, {}));
  }

  GateDecision Decision(const GateWait& visit, bool time_is_up = false) {
    return Must(store->spool().DecideGate(visit, time_is_up)).value();
  }
  std::string NextJob() {
    const std::optional<TriageJob> job = Must(store->jobs().ClaimJob(kLong, 3));
    return job ? std::string(Name(job->kind)) : "none";
  }

  std::string id;
};

TEST_F(GateStore, GoesAheadOfAllOtherWorkAndLeavesTheDraftToAnOrdinaryJob) {
  Must(DecideAs("ann", store->queue(), Drafted(), 1, decision::Redraft{""}));
  Spool("earlier");
  const GateWait visit = Arrive();
  EXPECT_FALSE(Must(store->spool().DecideGate(visit, false)));
  const TriageJob first = Must(store->jobs().ClaimJob(kLong, 3)).value();
  ASSERT_EQ(first.message.id, id);
  EXPECT_FALSE(Must(store->jobs().ClaimJob(kLong, 3, {}, JobFilter::kUrgentOnly)));
  Must(store->jobs().StoreReport(first.lease, {}, {}, {}));
  EXPECT_EQ(Decision(visit).verdict, Verdict::kClean);
  EXPECT_EQ(Must(store->jobs().TimeUntilDue(Work::kTriage, JobFilter::kUrgentOnly)), std::nullopt);
  EXPECT_THAT((std::vector{NextJob(), NextJob(), NextJob()}),
              ElementsAre("redraft", "triage", "draft"));
}

TEST_F(GateStore, G7_RejectedMailGetsNoJobEvenBeforeTheMilterLooksAndOnlyKnownCodesAreNamed) {
  const GateWait visit = Arrive();
  Detonate(Severity::kDangerous);
  EXPECT_EQ(NextJob(), "none");
  const GateDecision decision = Decision(visit);
  EXPECT_EQ(decision.action, GateAction::kReject);
  EXPECT_THAT(decision.findings, ElementsAre("macro"));
  EXPECT_EQ(StateOf(id), "rejected");
}

TEST_F(GateStore, ADeferredMailIsJudgedWhenItComesBack) {
  const GateDecision late = Decision(Arrive(), true);
  EXPECT_EQ(late.action, GateAction::kDefer);
  EXPECT_EQ(late.verdict, Verdict::kUnchecked);
  Detonate(Severity::kDangerous);
  EXPECT_EQ(NextJob(), "none");
  EXPECT_EQ(Decision(Arrive()).action, GateAction::kReject);
}

TEST_F(GateStore, WhatWasAcceptedAtTheDeadlineIsNeverCalledRejected) {
  Decision(Arrive({.dangerous = GateAction::kReject, .on_deadline = GateAction::kAccept}), true);
  Detonate(Severity::kDangerous);
  EXPECT_EQ(Decision(Arrive()).action, GateAction::kReject);
  EXPECT_EQ(NextJob(), "draft");
}

TEST_F(GateStore, SendingAgainDoesNotGetPastARejectionAtTheDeadline) {
  const GatePolicy policy{.dangerous = GateAction::kReject, .on_deadline = GateAction::kReject};
  EXPECT_EQ(Decision(Arrive(policy), true).action, GateAction::kReject);
  EXPECT_EQ(NextJob(), "none");
  const GateWait again = Arrive(policy);
  EXPECT_FALSE(Must(store->spool().DecideGate(again, false)));
  Detonate(Severity::kDangerous);
  EXPECT_EQ(Decision(again).verdict, Verdict::kDangerous);
  EXPECT_EQ(NextJob(), "none");
}

TEST_F(GateStore, G1_ARejectedMailComesBackIfTheMtaTakesItAfterAll) {
  Arrive();
  Detonate(Severity::kDangerous);
  EXPECT_EQ(Decision(Arrive({})).hold, Hold::kHeld);
  EXPECT_EQ(NextJob(), "draft");
  EXPECT_EQ(ErrorOf(store->maintenance().Erase(id, "ann")).reason, Reason::kHeld);
}

TEST_F(GateStore, MailThatNoCellCanOpenIsUncheckedWithoutWaitingForTheDeadline) {
  const GateWait visit = Arrive({.unchecked = GateAction::kQuarantine});
  Must(store->jobs().FailJob(Claim(), "it crashed", Duration()));
  EXPECT_FALSE(Must(store->spool().DecideGate(visit, false)));
  Must(store->jobs().FailJob(Claim(), "it crashed", std::nullopt));
  const GateDecision decision = Decision(visit);
  EXPECT_EQ(decision.action, GateAction::kQuarantine);
  EXPECT_FALSE(decision.late);
  EXPECT_EQ(StateOf(id), "failed");
}

TEST_F(GateStore, ARedeliveryTriesAFailedJobAgainButNotForEver) {
  for (int visits = 1; visits <= 3; ++visits) {
    const GateWait visit = Arrive();
    ASSERT_FALSE(Must(store->spool().DecideGate(visit, false)));
    Must(store->jobs().FailJob(Claim(), "it crashed", std::nullopt));
  }
  EXPECT_EQ(Decision(Arrive()).verdict, Verdict::kUnchecked);
}

TEST_F(GateStore, AReviewerWhoRejectsAWaitingMailDoesNotLetItIn) {
  const GateWait visit = Arrive();
  Must(DecideAs("ann", store->queue(), id, 0, decision::Reject{""}));
  EXPECT_FALSE(Must(store->spool().DecideGate(visit, false)));
  Detonate(Severity::kDangerous);
  EXPECT_EQ(Decision(visit).action, GateAction::kReject);
  EXPECT_EQ(NextJob(), "none");
}

TEST_F(GateStore, TheReservedWorkersGoToNoSenderTwiceAndToNoMailThatHasHadItsAnswer) {
  Decision(Arrive(), true);
  const auto urgent = [&](const std::string& sender) {
    Must(store->spool().Add({.sender = sender}, "raw", {ArrivalOf(NewId())},
                            {.gate = GateWait{NewId()}}));
    const bool due =
        Must(store->jobs().TimeUntilDue(Work::kTriage, JobFilter::kUrgentOnly)) == Duration();
    const std::optional<TriageJob> job =
        Must(store->jobs().ClaimJob(kLong, 3, {}, JobFilter::kUrgentOnly));
    EXPECT_EQ(due, job.has_value()) << "the loop would spin, or sleep on work";
    return job ? job->message.envelope.sender : "none";
  };
  EXPECT_EQ(urgent("slow@x.test"), "slow@x.test");
  EXPECT_EQ(urgent("slow@x.test"), "none");
  EXPECT_EQ(urgent("buyer@x.test"), "buyer@x.test");
}

TEST_F(GateStore, MailThatDiffersInWhatItsBodyIsDoesNotInheritAVerdict) {
  const Intake intake(store->spool(), {{.address = "support@shop.test"}});
  const auto take = [&](const std::string& field) {
    return Must(intake.Admit(field + "\r\nSubject: x\r\n\r\nalert(1)\r\n",
                             FromMta{{.sender = "a@x.test"}, {{"support", "shop.test"}}}))
        .at(0)
        .id;
  };
  const std::set ids{take("Content-Disposition: attachment; filename=a.txt"),
                     take("Content-Disposition: attachment; filename=a.js"),
                     take(R"(Content-Type: multipart/mixed; boundary="a b")"),
                     take(R"(Content-Type: multipart/mixed; boundary="a  b")"), take("X-Relay: 1")};
  EXPECT_EQ(ids.size(), 5);
  EXPECT_TRUE(ids.contains(take("Content-Length: 10")));
}

TEST(GatePolicy, TheStrictestDecidesEachCaseAndOthersTurnRejectIntoQuarantine) {
  using enum GateAction;
  const Router router(
      {{.address = "a@x.test", .gate = GatePolicy{kAccept, kAccept, kReject, kAccept, Duration(5)}},
       {.address = "b@x.test",
        .gate = GatePolicy{kAccept, kQuarantine, kAccept, kDefer, Duration(9)}},
       {.address = "c@x.test"}});
  const Recipient a{"a", "x.test"};
  const Recipient b{"b", "x.test"};
  const Recipient c{"c", "x.test"};
  EXPECT_EQ(milter::PolicyFor(router, {c}, 2), std::nullopt);
  EXPECT_EQ(milter::PolicyFor(router, {a, b}, 2),
            (GatePolicy{kAccept, kQuarantine, kReject, kDefer, Duration(9)}));
  EXPECT_EQ(milter::PolicyFor(router, {a, a}, 2)->dangerous, kReject);
  EXPECT_EQ(milter::PolicyFor(router, {a, c}, 2)->dangerous, kQuarantine);
  EXPECT_EQ(milter::PolicyFor(router, {a}, 2)->dangerous, kQuarantine);
}

}  // namespace
}  // namespace mailcell::storage::intake
