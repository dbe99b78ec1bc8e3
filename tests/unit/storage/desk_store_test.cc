// Actions, threads and the ways out of the queue, in the store alone.
#include <atomic>
#include <thread>

#include "tests/support/reviewer.h"
#include "tests/support/store_fixture.h"

namespace mailcell::storage {
namespace {

using namespace std::literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class DeskStore : public StoreTest {
 protected:
  std::string Triaged(HeaderFacts headers, const TriageOutcome& outcome,
                      const Report& report = {.text = "text"}) {
    Arrival arrival = ArrivalOf(std::to_string(++count_));
    arrival.headers = std::move(headers);
    std::string id = Must(store->spool().Add({}, "raw", {arrival})).at(0).id;
    const Lease lease = Must(store->jobs().ClaimJob(kLong, 3, id)).value().lease;
    Must(store->jobs().StoreReport(lease, report, {}, {}));
    Must(store->jobs().FinishJob(lease, outcome, {}));
    return id;
  }
  std::string With(const VettedAction& action) {
    return Triaged({.message_id = "<q@x>", .requester = "buyer@example.org"},
                   {.draft = "Refunded\n", .actions = {action}});
  }
  Delivery Next() { return Must(store->outbox().ClaimDelivery(kLong)).value(); }
  std::vector<std::string> Texts(const std::string& id) {
    std::vector<std::string> texts;
    for (const ThreadEntry& entry : Must(store->jobs().Thread(id))) texts.push_back(entry.text);
    return texts;
  }
  std::vector<std::string> Ids(const QueueQuery& query) {
    std::vector<std::string> ids;
    for (const QueueRow& message : Must(store->queue().List(query))) ids.push_back(message.id);
    return ids;
  }

  const VettedAction refund{.call = {"refund", {{"order", "1"s}}}, .once_key = "order 1"};

 private:
  int count_ = 0;
};

TEST_F(DeskStore, G8_AReplyWaitsUntilItsActionHasSucceeded) {
  const std::string id = With(refund);
  Must(DecideAs("ann", store->queue(), id, 1, decision::Approve{"reply"}));
  EXPECT_TRUE(NothingToSend());
  Must(DecideAs("ann", store->queue(), id, 1, decision::Approve{"refund"}));
  Must(store->outbox().FinishDelivery(Next().lease, host::SendOutcome::kUnknown, "lost"));
  EXPECT_TRUE(NothingToSend());
  EXPECT_THAT(ErrorOf(DecideAs("ann", store->queue(), id, {}, decision::Retry{})).message,
              HasSubstr("may have happened"));
  Must(DecideAs("ann", store->queue(), id, {}, decision::Confirm{}));
  const Delivery reply = Next();
  EXPECT_EQ(reply.proposal.name(), "reply");
  Must(store->outbox().FinishDelivery(reply.lease, host::SendOutcome::kSent, "ok"));
  EXPECT_EQ(StateOf(id), "done");
}

TEST_F(DeskStore, G8_AReplyThatAnnouncesARejectedActionMustBeEdited) {
  const std::string id = With(refund);
  Must(DecideAs("ann", store->queue(), id, 1, decision::Approve{"reply"}));
  Must(DecideAs("bob", store->queue(), id, 1, decision::Reject{"no", "refund"}));
  EXPECT_TRUE(NothingToSend());
  EXPECT_EQ(ErrorOf(DecideAs("ann", store->queue(), id, 1, decision::Approve{"reply"})).reason,
            Reason::kReplyOutdated);
  EXPECT_THAT(Must(DecideAs("ann", store->queue(), id, 1, decision::Edit{"Sorry"})).actions,
              ElementsAre(testing::Field(&Proposal::state, ProposalState::kRejected)));
  Must(DecideAs("ann", store->queue(), id, 2, decision::Approve{}));
  EXPECT_EQ(Next().proposal.body, "Sorry");
}

TEST_F(DeskStore, G8_NoNewRevisionRepeatsAnAction) {
  const std::string id = With(refund);
  Must(DecideAs("ann", store->queue(), id, 1, decision::Approve{"refund"}));
  Must(DecideAs("bob", store->queue(), id, 1, decision::Edit{"Other words"}));
  Must(store->outbox().FinishDelivery(Next().lease, host::SendOutcome::kSent, "ok"));

  Must(DecideAs("ann", store->queue(), id, 2, decision::Redraft{"shorter"}));
  EXPECT_THAT(ErrorOf(DecideAs("ann", store->queue(), id, 2, decision::Approve{"reply"})).message,
              HasSubstr("drafted again"));
  const TriageJob job = Must(store->jobs().ClaimJob(kLong, 3)).value();
  EXPECT_EQ(job.hint, "shorter");
  Must(store->jobs().FinishJob(job.lease, {.draft = "Short\n", .actions = {refund}}, {}));
  EXPECT_THAT(Must(store->queue().Get(id)).actions,
              ElementsAre(testing::Field(&Proposal::state, ProposalState::kDone)));
  Must(DecideAs("ann", store->queue(), id, 3, decision::Approve{}));
  EXPECT_EQ(Next().proposal.body, "Short\n");
}

TEST_F(DeskStore, ARedraftThatFailsKeepsTheDraft) {
  const std::string id = With(refund);
  Must(DecideAs("ann", store->queue(), id, 1, decision::Redraft{""}));
  Must(store->jobs().FailJob(Claim(), "the cell died", std::nullopt));
  const Ticket message = Must(store->queue().Get(id));
  EXPECT_EQ(message.state, MessageState::kPending);
  EXPECT_EQ(message.reply->body + message.problem, "Refunded\nthe cell died");
}

TEST_F(DeskStore, G8_TwoPeopleAreTwoPeopleAndAnOverrideNeedsAReason) {
  const std::string id =
      With({.call = refund.call, .approvals_needed = 2, .needs_verified_sender = true});
  EXPECT_THAT(ErrorOf(DecideAs("ann", store->queue(), id, 1, decision::Approve{"refund"})).message,
              HasSubstr("not verified"));
  Must(DecideAs("ann", store->queue(), id, 1, decision::Approve{"refund", "she rang"}));
  EXPECT_THAT(ErrorOf(DecideAs("Ann", store->queue(), id, 1, decision::Approve{"refund"})).message,
              HasSubstr("second person"));
  EXPECT_TRUE(NothingToSend());
  Sql("INSERT INTO outbox (id, header_id, due_at) SELECT id, id, 0 FROM proposals WHERE kind = "
      "'action'");
  EXPECT_TRUE(NothingToSend());
  Must(DecideAs("bob", store->queue(), id, 1, decision::Approve{"refund"}));
  EXPECT_EQ(Next().proposal.override_reason, "she rang");
}

TEST_F(DeskStore, G8_OfRacingApprovalsForOneOrderOneWins) {
  std::vector<std::string> ids(20);
  for (std::string& id : ids) id = With(refund);
  std::atomic<int> winners = 0;
  {
    std::vector<std::jthread> reviewers;
    reviewers.reserve(ids.size());
    for (const std::string& id : ids) {
      reviewers.emplace_back([&, id] {
        winners +=
            DecideAs("ann", Connect()->queue(), id, 1, decision::Approve{"refund"}).ok() ? 1 : 0;
      });
    }
  }
  EXPECT_EQ(winners, 1);
}

TEST_F(DeskStore, OneCustomersActionsRunOneAtATime) {
  Must(
      DecideAs("ann", store->queue(), With({.call = refund.call}), 1, decision::Approve{"refund"}));
  Must(
      DecideAs("ann", store->queue(), With({.call = refund.call}), 1, decision::Approve{"refund"}));
  const Delivery first = Next();
  EXPECT_TRUE(NothingToSend());
  Must(store->outbox().FinishDelivery(first.lease, host::SendOutcome::kSent, "ok"));
  Sql("UPDATE outbox SET due_at = 0 WHERE due_at IS NOT NULL");
  EXPECT_NE(Next().proposal.id, first.proposal.id);
}

TEST_F(DeskStore, G6_AThreadHoldsOnlyTheRequestersOwnMail) {
  const std::string first = Triaged({.message_id = "<1@x>", .requester = "Buyer@example.org"},
                                    {.draft = "answer"}, {.text = "question"});
  const Delivery sent = Sending(first);
  Must(store->outbox().FinishDelivery(sent.lease, host::SendOutcome::kSent, "ok"));
  Triaged({.message_id = "<2@x>", .requester = "buyer@example.org"}, {},
          {.text = "another matter"});
  const std::string forger =
      Triaged({.references = {"<1@x>", sent.header_id}, .requester = "other@example.org"}, {});
  const std::string again =
      Triaged({.references = {sent.header_id}, .requester = "buyer@example.org"}, {});
  EXPECT_THAT(Texts(again), ElementsAre("question", "answer"));
  EXPECT_THAT(Texts(forger), IsEmpty());
}

TEST_F(DeskStore, ClosingStopsAnApprovedReplyAndReopeningAsksAgain) {
  const std::string id = With(refund);
  Must(DecideAs("ann", store->queue(), id, 1, decision::Approve{"refund"}));
  Must(DecideAs("bob", store->queue(), id, 1, decision::Close{"by phone"}));
  EXPECT_TRUE(NothingToSend());
  EXPECT_THAT(Ids({}), IsEmpty());
  const QueueRow reopened = Must(DecideAs("ann", store->queue(), id, {}, decision::Reopen{}));
  EXPECT_EQ(reopened.state, MessageState::kPending);
  EXPECT_EQ(reopened.reply->body, "Refunded\n");
  EXPECT_EQ(reopened.actions.at(0).action, refund);
  EXPECT_TRUE(NothingToSend());
}

TEST_F(DeskStore, AFollowUpIsANewReplyWithItsOwnFiles) {
  const std::string id = Drafted();
  const Delivery first = Sending(id);
  Must(store->outbox().FinishDelivery(first.lease, host::SendOutcome::kSent, "ok"));
  EXPECT_EQ(ErrorOf(DecideAs("ann", store->queue(), id, 1, decision::Edit{"More"})).reason,
            Reason::kAlreadySent);
  EXPECT_EQ(ErrorOf(DecideAs("ann", store->queue(), id, 1,
                             decision::Edit{.body = "More",
                                            .attach = {{"big", std::string(8 << 20, 'x')}},
                                            .follow_up = true}))
                .code,
            Code::kTooLarge);
  EXPECT_EQ(StateOf(id), "done");
  const QueueRow message = Must(DecideAs(
      "ann", store->queue(), id, 1,
      decision::Edit{.body = "More", .attach = {{"../a\r\n.pdf", "%PDF"}}, .follow_up = true}));
  Must(DecideAs("ann", store->queue(), id, message.revision, decision::Approve{}));
  const Delivery second = Next();
  EXPECT_NE(second.header_id, first.header_id);
  EXPECT_EQ(second.proposal.files.at(0).name + second.proposal.files.at(0).content, "a .pdf%PDF");
}

TEST_F(DeskStore, AColleaguesAnswerLeavesAnActionToAPerson) {
  const std::string id = With(refund);
  Must(DecideAs("ann", store->queue(), id, 1, decision::Approve{"reply"}));
  const HeaderFacts answer{.from_address = "bob@shop.test",
                           .message_id = "<a@x>",
                           .references = {"<q@x>"},
                           .origin = Origin::kOwn};
  EXPECT_FALSE(Must(store->spool().AddAnswer({}, "submitted", answer, {"BUYER@example.org"}))
                   .at(0)
                   .redelivery);
  EXPECT_TRUE(Must(store->spool().AddAnswer({}, "from Sent", answer, {"buyer@example.org"}))
                  .at(0)
                  .redelivery);
  EXPECT_EQ(StateOf(id), "pending");
  Must(DecideAs("ann", store->queue(), id, 1, decision::Approve{"refund"}));
  Must(store->outbox().FinishDelivery(Next().lease, host::SendOutcome::kSent, "ok"));
  EXPECT_TRUE(NothingToSend());
  EXPECT_EQ(StateOf(id), "done");
}

TEST_F(DeskStore, G8_WhatWasTurnedDownDoesNotComeBackByAnotherStep) {
  const std::string id = With(refund);
  Must(DecideAs("ann", store->queue(), id, 1, decision::Reject{"", "refund"}));
  EXPECT_EQ(
      ErrorOf(DecideAs("ann", store->queue(), id, 1, decision::Propose{{{"escalate"}}})).reason,
      Reason::kReplyOutdated);
  Must(DecideAs("ann", store->queue(), id, 1, decision::Reject{""}));
  EXPECT_THAT(
      Must(DecideAs("ann", store->queue(), id, 1, decision::Edit{.body = "No", .follow_up = true}))
          .actions,
      ElementsAre(testing::Field(&Proposal::state, ProposalState::kRejected)));
}

TEST_F(DeskStore, G8_AnUnknownOutcomeCannotBeClosedAway) {
  const std::string id = Drafted();
  Must(store->outbox().FinishDelivery(Sending(id).lease, host::SendOutcome::kUnknown, "lost"));
  EXPECT_THAT(ErrorOf(DecideAs("ann", store->queue(), id, 1, decision::Close{""})).message,
              HasSubstr("may have been sent"));
}

TEST_F(DeskStore, AReplyThatWasPutOffIsNotSentAfterAColleaguesAnswer) {
  const std::string id =
      Triaged({.message_id = "<q@x>", .requester = "buyer@example.org"}, {.draft = "Hi"});
  const Delivery delivery = Sending(id);
  Must(store->spool().AddAnswer({}, "answer", {.references = {"<q@x>"}}, {"buyer@example.org"}));
  Must(store->outbox().FinishDelivery(delivery.lease, host::SendOutcome::kTryLater, "451"));
  EXPECT_TRUE(NothingToSend());
  EXPECT_EQ(StateOf(id), "failed");
}

TEST_F(DeskStore, G6_AForwardersWordsJoinNoThreadOfTheNewRequester) {
  const std::string id =
      Triaged({.message_id = "<f@x>", .requester = "bob@shop.test"}, {}, {.text = "between us"});
  Must(DecideAs("ann", store->queue(), id, 1, decision::NameRequester{"buyer@example.org"}));
  EXPECT_THAT(Texts(Triaged({.references = {"<f@x>"}, .requester = "buyer@example.org"}, {})),
              IsEmpty());
}

TEST_F(DeskStore, TheQueueFiltersSearchesAndPutsUrgentMailFirst) {
  const std::string calm = Triaged(
      {}, {.triage = {.category = "refund"}},
      {.text = "Zoë's teapot",
       .attachments = {{.filename = "a.pdf", .status = ReadStatus::kRead, .text = "INV-7"}}});
  const std::string urgent =
      Triaged({}, {.triage = {.urgency = Urgency::kHigh}}, {.text = "kettle", .unread = "cut"});
  EXPECT_THAT(Ids({}), ElementsAre(urgent, calm));
  EXPECT_THAT(Ids({.limit = 1, .offset = 1}), ElementsAre(calm));
  EXPECT_THAT(Ids({.category = "refund"}), ElementsAre(calm));
  EXPECT_THAT(Ids({.verdict = Verdict::kUnchecked}), ElementsAre(urgent));
  EXPECT_THAT(Ids({.mailboxes = {"suppor"}}), IsEmpty());
  EXPECT_THAT(Ids({.older_than = 1h}), IsEmpty());
  EXPECT_THAT(Ids({.search = "zoe TEA inv-7"}), ElementsAre(calm));
  for (const std::string& odd : {"\"kettle"s, "kettle*"s, "(kettle)"s, "kettle\0"s, "^kettle"s}) {
    EXPECT_THAT(Ids({.search = odd}), ElementsAre(urgent)) << odd;
  }
  EXPECT_THAT(Ids({.search = "teapot OR kettle"}), IsEmpty());
  Must(DecideAs("ann", store->queue(), urgent, 1, decision::Close{""}));
  EXPECT_THAT(Ids({.states = {MessageState::kClosed}}), ElementsAre(urgent));
  EXPECT_EQ(Must(store->queue().Count({.with_finished = true})), 2);
}

TEST_F(DeskStore, TheDaysTokensRunOut) {
  Must(store->jobs().SpendTokens(90, 100));
  EXPECT_EQ(ErrorOf(store->jobs().SpendTokens(20, 100)).code, Code::kTooLarge);
  Must(store->jobs().SpendTokens(-30, 100));
  Must(store->jobs().SpendTokens(40, 100));
  Sql("UPDATE model_usage SET day = day - 1");
  Must(store->jobs().SpendTokens(100, 100));
}

TEST_F(DeskStore, AnAuditLogThatWasCutShortOrRebuiltIsFoundOut) {
  Drafted();
  const AuditHead head = Must(store->audit().Verify());
  Must(store->audit().Verify(head.hash));
  Sql("DELETE FROM audit WHERE seq = (SELECT max(seq) FROM audit)");
  EXPECT_THAT(ErrorOf(store->audit().Verify()).message, HasSubstr("were written"));
  Sql("UPDATE counters SET value = value - 1 WHERE name = 'audit'");
  EXPECT_THAT(ErrorOf(store->audit().Verify(head.hash)).message, HasSubstr("cut short"));
}

}  // namespace
}  // namespace mailcell::storage
