// The rules of deciding, below every front end.
#include "approval/desk/desk.h"
#include "base/crypto.h"
#include "base/text.h"
#include "tests/support/store_fixture.h"

namespace mailcell::approval {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr const char* kWithReship = "Hello,\n\nWe are sending you a replacement.\n\nKind regards\n";
constexpr const char* kWithNothing = "Hello,\n\nWe will look into it.\n\nKind regards\n";

class Decisions : public StoreTest {
 protected:
  Decisions() {
    for (const char* name : {"ann", "bob"}) Must(accounts->Add({name}, "root"));
  }

  struct Mail {
    std::string mailbox = "support";
    std::string from = "buyer@example.org";
    std::string text;
  };
  std::string Add(const storage::TriageOutcome& outcome, const Mail& mail) {
    storage::Arrival arrival = ArrivalOf(NewId(), mail.mailbox);
    arrival.headers.requester = mail.from;
    arrival.headers.verified = true;
    std::string id = Must(store->spool().Add({}, arrival.fingerprint, {arrival})).at(0).id;
    const storage::Lease lease = Claim();
    Must(store->jobs().StoreReport(lease, {.text = mail.text}, {}, {}));
    Must(store->jobs().FinishJob(lease, outcome, {}));
    return id;
  }
  std::string Add(const storage::TriageOutcome& outcome) {
    return Add(outcome, {.from = NewId() + "@example.org"});
  }
  std::string AddReship() {
    return Add(
        {.draft = kWithReship, .actions = {{{"reship"}}}, .without = {{"reship", kWithNothing}}});
  }
  std::string AddRefund(std::int64_t people = 1) {
    return Add({.draft = "We have arranged a refund.\n",
                .actions = {{{"refund", {{"cents", 4200}}}, people}}});
  }

  Ticket Open(const std::string& id) const { return Must(desk.Open(ann, id)); }
  Seen Look(const std::string& id) const { return Seen::In(Open(id)); }
  // On a page that was loaded just now.
  Result<QueueRow> Try(const Actor& actor, const std::string& id, const Decision& decision) const {
    return desk.Decide(actor, Look(id), decision);
  }
  QueueRow Do(const Actor& actor, const std::string& id, const Decision& decision) const {
    return Must(Try(actor, id, decision));
  }
  // Returns what the dispatcher was given.
  Proposal Dispatch(host::SendOutcome outcome = host::SendOutcome::kSent) {
    const storage::Delivery delivery = Must(store->outbox().ClaimDelivery(kLong)).value();
    Must(store->outbox().FinishDelivery(delivery.lease, outcome, "the shop answered"));
    return delivery.proposal;
  }

  std::unique_ptr<AccountStore> accounts = Must(AccountStore::Open(storage.service));
  Desk desk{*store, {}};
  const Actor ann{"ann", storage::Channel::kWeb};
  const Actor bob{"bob", storage::Channel::kWeb};
};

TEST_F(Decisions, RejectingAnActionTakesItsWordsOutOfAnUntouchedDraft) {
  const std::string id = AddReship();
  const QueueRow after = Do(ann, id, decision::Reject{.proposal = "reship"});
  EXPECT_EQ(after.reply.value().body, kWithNothing);
  EXPECT_EQ(after.actions.at(0).rejected_by, "ann (web)");
  EXPECT_EQ(ErrorOf(desk.Decide(ann, {id, 1}, decision::Approve{"reply"})).reason, Reason::kStale);
  Do(ann, id, decision::Approve{"reply"});
  EXPECT_EQ(Dispatch().body, kWithNothing);
  EXPECT_EQ(StateOf(id), "done");
}

TEST_F(Decisions, EachRejectedActionTakesOnlyItsOwnWords) {
  const std::string id =
      Add({.draft = "Hello.\n\nA new one is in the post.\n\nWe have told the manager.\n\nBye\n",
           .actions = {{{"reship"}}, {{"escalate"}}},
           .without = {{"reship", "Hello.\n\nWe have told the manager.\n\nBye\n"},
                       {"escalate", "Hello.\n\nA new one is in the post.\n\nBye\n"}}});
  Do(bob, id, decision::Approve{"escalate"});
  const QueueRow first = Do(ann, id, decision::Reject{.proposal = "reship"});
  EXPECT_EQ(first.reply.value().body, "Hello.\n\nWe have told the manager.\n\nBye\n");
  EXPECT_EQ(first.actions.at(1).state, ProposalState::kApproved);
  EXPECT_EQ(Do(ann, id, decision::Reject{.proposal = "escalate"}).reply.value().body,
            "Hello.\n\nBye\n");
}

TEST_F(Decisions, TheHostFindsThePromiseInALanguageModelsDraft) {
  const Author model{Author::Kind::kLanguageModel, "a model"};
  const std::string known =
      Add({.draft = "Sorry about that. We have refunded\nthe 42 €. Have a good day.\n",
           .actions = {{{"refund"}}},
           .author = model});
  EXPECT_EQ(Do(ann, known, decision::Reject{.proposal = "refund"}).reply.value().body,
            "Sorry about that. Have a good day.\n");

  const std::string unknown =
      Add({.draft = "The boss knows.\n", .actions = {{{"escalate"}}}, .author = model});
  Do(ann, unknown, decision::Reject{.proposal = "escalate"});
  EXPECT_EQ(ErrorOf(Try(ann, unknown, decision::Approve{"reply"})).reason, Reason::kReplyOutdated);
  Do(ann, unknown, decision::Edit{"We have noted it."});
  Do(ann, unknown, decision::Approve{"reply"});
}

TEST_F(Decisions, AReplyThatStillAnnouncesARejectedActionCannotLeave) {
  const std::string id = AddReship();
  Do(ann, id, decision::Edit{ReplaceAll(kWithReship, "Hello", "Dear buyer")});
  const Seen old = Look(id);
  EXPECT_THAT(Do(bob, id, decision::Reject{.proposal = "reship"}).reply.value().body,
              HasSubstr("replacement"));
  EXPECT_THAT(ErrorOf(desk.Decide(ann, old, decision::Edit{kWithReship})).message,
              HasSubstr("bob (web) rejected the reship"));

  for (const char* words :
       {kWithReship, "WE ARE SENDING YOU\nA REPLACEMENT!",
        "We will send you a replacement tomorrow.", "A replacement is on its way.",
        "We'll ship a new lamp today.", "Wir schicken Ihnen Ersatz."}) {
    Do(ann, id, decision::Edit{words});
    const Error refusal = ErrorOf(Try(ann, id, decision::Approve{"reply"}));
    EXPECT_EQ(refusal.reason, Reason::kReplyOutdated) << words;
    EXPECT_THAT(refusal.message, HasSubstr("rejected by bob (web)"));
  }
  Do(ann, id, decision::Close());
  Do(ann, id, decision::Edit{.body = kWithReship, .follow_up = true});
  EXPECT_FALSE(Try(ann, id, decision::Approve{"reply"}).ok());
  EXPECT_TRUE(NothingToSend());

  Do(ann, id,
     decision::Edit{"We cannot send you a replacement. Please send us a new photo.\n\n> Are you "
                    "sending me a replacement?"});
  Do(ann, id, decision::Approve{"reply"});
  EXPECT_FALSE(Dispatch().action);
}

TEST_F(Decisions, AReplyCannotAnnounceAFailedActionUnlessItWasDoneByHand) {
  const std::string id = AddRefund();
  Do(ann, id, decision::Approve{"refund"});
  Dispatch(host::SendOutcome::kRefused);
  EXPECT_THAT(ErrorOf(Try(ann, id, decision::Approve{"reply"})).message,
              HasSubstr("the refund has failed"));
  Do(ann, id, decision::Edit{"You will get your money back."});
  EXPECT_THAT(ErrorOf(Try(ann, id, decision::Approve{"reply"})).message, HasSubstr("money back"));

  const std::string by_hand = AddRefund();
  for (const char* proposal : {"refund", "reply"}) Do(ann, by_hand, decision::Approve{proposal});
  Dispatch(host::SendOutcome::kRefused);
  EXPECT_FALSE(Try(ann, by_hand, decision::Confirm()).ok());
  EXPECT_TRUE(NothingToSend());
  Do(ann, by_hand, decision::Confirm{"refund"});
  EXPECT_FALSE(Dispatch().action);
}

TEST_F(Decisions, NeitherClosingNorReopeningForgetsAnAbandonedAction) {
  const std::string failed = AddReship();
  Do(ann, failed, decision::Approve{"reship"});
  Dispatch(host::SendOutcome::kRefused);
  const std::string rejected = AddReship();
  Do(ann, rejected, decision::Edit{"Dear buyer"});
  Do(ann, rejected, decision::Reject{.proposal = "reship"});
  Do(ann, rejected, decision::Close());
  Do(ann, rejected, decision::Reopen());
  for (const std::string& id : {failed, rejected}) {
    Do(ann, id, decision::Close());
    Do(ann, id, decision::Edit{.body = kWithReship, .follow_up = true});
    EXPECT_EQ(ErrorOf(Try(ann, id, decision::Approve{"reply"})).reason, Reason::kReplyOutdated);
    Do(ann, id, decision::Confirm{"reship"});
    Do(ann, id, decision::Approve{"reply"});
    EXPECT_EQ(Dispatch().body, kWithReship);
  }
}

TEST_F(Decisions, APromiseWithAConditionAnnouncesNothing) {
  const auto leaves = [&](const char* words) {
    const std::string id = Add({.draft = "Hello\n", .actions = {{{"refund"}}, {{"reship"}}}});
    for (const char* name : {"refund", "reship"}) Do(ann, id, decision::Reject{.proposal = name});
    Do(ann, id, decision::Edit{words});
    return Try(ann, id, decision::Approve{"reply"}).ok();
  };
  for (const char* words : {"Once we receive the item, we will issue a refund.",
                            "If you send the vase back, we will refund you in full.",
                            "Once we have your photo, we will send a replacement.",
                            "Your bank will refund you if you dispute the charge."})
    EXPECT_TRUE(leaves(words)) << words;
  for (const char* words : {"We will send a replacement, so write if it is late.",
                            "We have refunded you when it came back."})
    EXPECT_FALSE(leaves(words)) << words;
}

TEST_F(Decisions, WhoMissedThatARefundRanIsToldAndDoesNothing) {
  const std::string id = AddRefund();
  const Seen page = Look(id);
  Do(ann, id, decision::Approve{"refund"});
  const Seen own_page = Look(id);
  Dispatch();
  for (const Seen& seen : {page, Seen{id, 1}, Seen{id}}) {
    const Error refusal = ErrorOf(desk.Decide(bob, seen, decision::Edit{"We cannot refund this."}));
    EXPECT_EQ(refusal.reason, Reason::kColleague);
    EXPECT_THAT(refusal.message, AllOf(HasSubstr("ann (web) approved the refund(cents=4200)"),
                                       HasSubstr("was carried out")));
    EXPECT_EQ(refusal.object, std::to_string(Open(id).last_entry));
  }
  EXPECT_EQ(Open(id).revision, 1);
  // That it ran is no news to the one who approved it.
  Must(desk.Decide(ann, own_page, decision::Approve{"reply"}));
}

TEST_F(Decisions, ACommandMayJoinInUnlessAPersonsWordsCouldContradict) {
  const std::string id = AddRefund(2);
  Must(desk.Decide({"ann"}, {id, 1}, decision::Approve{"refund"}));
  Must(desk.Decide({"bob"}, {id, 1}, decision::Approve{"refund"}));
  Dispatch();
  Must(desk.Decide({"cid"}, {id, 1}, decision::Approve{"reply"}));
  Dispatch();

  const std::string other = AddRefund();
  Must(desk.Decide({"bob"}, {other}, decision::Edit{"We cannot refund this."}));
  Do(ann, other, decision::Approve{"refund"});
  EXPECT_EQ(ErrorOf(desk.Decide({"bob"}, {other, 2}, decision::Approve{"reply"})).reason,
            Reason::kColleague);
}

TEST_F(Decisions, AColleaguesWaitingReplyIsCancelledOnlyKnowinglyAndOnRecord) {
  const std::string id = AddRefund();
  const Seen page = Look(id);
  Do(ann, id, decision::Approve{"reply"});
  for (const Decision& decision :
       std::vector<Decision>{decision::Edit{"Other words"}, decision::Close(), decision::Reject(),
                             decision::Redraft()}) {
    for (const Seen& seen : {page, Seen{id}}) {
      EXPECT_THAT(ErrorOf(desk.Decide(bob, seen, decision)).message,
                  HasSubstr("ann (web) approved the reply"));
    }
  }
  EXPECT_EQ(Open(id).reply.value().state, ProposalState::kApproved);
  EXPECT_EQ(Do(bob, id, decision::Edit{"Other words"}).notice,
            "The approval of the reply by ann (web) was voided by bob (web).");
  EXPECT_THAT(Events(id), Contains("approval_voided by bob (web)"));
}

TEST_F(Decisions, NewerMailMustBeAcknowledgedEachTimeItComes) {
  const std::string id = Add({.draft = "Hello\n"}, {});
  const Seen page = Look(id);
  const std::string second = Add({}, {});
  // Below the desk too, since mail can come between its check and the transaction.
  EXPECT_EQ(ErrorOf(store->queue().Decide(ann, page, decision::Approve())).reason,
            Reason::kNewerMail);
  EXPECT_EQ(ErrorOf(desk.Decide(ann, {id, 1}, decision::Approve())).object, second);
  Must(desk.Decide(ann, {id}, decision::Edit{"Written without looking"}));
  EXPECT_EQ(ErrorOf(desk.Decide(ann, {id, 2}, decision::Approve())).object, second);

  const std::string third = Add({}, {});
  EXPECT_EQ(ErrorOf(desk.Decide(ann, {id, 2, second}, decision::Approve())).object, third);
  EXPECT_TRUE(NothingToSend());
  Must(desk.Decide(ann, {id, 2, ShortId(third)}, decision::Approve()));
}

TEST_F(Decisions, AnApprovalLapsesWithItsAccount) {
  const std::string half = AddRefund(2);
  const std::string whole = AddRefund(2);
  for (const std::string& id : {half, whole}) Do(ann, id, decision::Approve{"refund"});
  Do(bob, whole, decision::Approve{"refund"});
  Must(accounts->Remove("ann", "root"));
  Must(accounts->Add({"ann"}, "root"));
  Do(bob, half, decision::Approve{"refund"});
  EXPECT_TRUE(NothingToSend());
  for (const std::string& id : {half, whole}) {
    EXPECT_THAT(Open(id).actions.at(0).approvers, ElementsAre("bob (web)"));
    EXPECT_THAT(Events(id), Contains("approval_lapsed"));
  }
  Do(ann, whole, decision::Approve{"refund"});
  EXPECT_TRUE(Dispatch().action);

  Must(accounts->SetMailboxes("bob", {"billing"}, "root"));
  EXPECT_THAT(Open(half).actions.at(0).approvers, IsEmpty());
}

TEST_F(Decisions, OnlyDistinctKnownPeopleCount) {
  const std::string id = AddRefund(2);
  Do(ann, id, decision::Approve{"refund"});
  EXPECT_EQ(ErrorOf(Try({"asmith"}, id, decision::Approve{"refund"})).reason,
            Reason::kUnknownPerson);
  Must(accounts->SetLogin("ann", "asmith", "root"));
  EXPECT_FALSE(accounts->SetLogin("bob", "asmith", "root").ok());
  EXPECT_FALSE(accounts->Add({"asmith"}, "root").ok());
  EXPECT_THAT(
      ErrorOf(Try({.person = "asmith", .as = "mailcell"}, id, decision::Approve{"refund"})).message,
      HasSubstr("second person"));
  EXPECT_TRUE(NothingToSend());
  Do({"bob"}, id, decision::Approve{"refund"});
  EXPECT_TRUE(Dispatch().action);
  // One person is enough for a reply, whoever it is.
  Do({"root"}, id, decision::Approve{"reply"});
}

TEST_F(Decisions, ALoginFromBeforeThereWereAccountsIsNoSecondPerson) {
  for (const char* name : {"ann", "bob"}) Must(accounts->Remove(name, "root"));
  const std::string id = AddRefund(2);
  Do({"asmith"}, id, decision::Approve{"refund"});
  Must(accounts->Add({"ann"}, "root"));
  EXPECT_THAT(Do(ann, id, decision::Approve{"refund"}).actions.at(0).approvers,
              ElementsAre("ann (web)"));
  EXPECT_TRUE(NothingToSend());
}

TEST_F(Decisions, ChangingTheWordsLeavesAnActionsApprovalsAlone) {
  const std::string id = AddRefund(2);
  const std::string key = Do(ann, id, decision::Approve{"refund"}).actions.at(0).id;
  const Ticket page = Open(id);
  Do(bob, id, decision::Edit{"We have arranged a refund. Thanks!"});
  EXPECT_THAT(Do(bob, id, decision::Approve{.proposal = key, .warnings = page.warnings})
                  .actions.at(0)
                  .approvers,
              ElementsAre("ann (web)", "bob (web)"));
  Do(bob, id, decision::Edit{"We have arranged a refund. Many thanks!"});
  EXPECT_EQ(Dispatch().id, key);

  const std::string redrafted = AddRefund();
  Do(ann, redrafted, decision::Approve{"refund"});
  EXPECT_THAT(Do(bob, redrafted, decision::Redraft()).notice,
              HasSubstr("refund by ann (web) was voided"));
  EXPECT_THAT(Events(redrafted), Contains("approval_voided by bob (web)"));
  EXPECT_TRUE(NothingToSend());
}

TEST_F(Decisions, OfAnotherMailboxOnlyThatMuchIsSaid) {
  const VettedAction refund{.call = {"refund"}, .once_key = "48221"};
  const Triage invoice{.fields = {{"invoice", "77"}}};
  const std::string billed =
      Add({.triage = invoice, .actions = {refund}},
          {"billing", "ap@paper.test", "Pay to DE89 3704 0044 0532 0130 00."});
  const std::string id = Add({.triage = invoice, .actions = {refund}},
                             {"support", "ap@paper.test", "Pay to GB82 WEST 1234 5698 7654 32."});
  Do(ann, billed, decision::Approve{"refund"});
  Must(accounts->SetMailboxes("bob", {"support"}, "root"));
  const Actor limited = Must(desk.Admit({"bob"}));

  std::vector<std::string> said{
      ErrorOf(Try(limited, id, decision::Approve{"refund"})).message,
      ErrorOf(store->jobs().CheckNotProposedElsewhere(refund, id)).message};
  for (const Warning& warning : Must(desk.Open(limited, id)).warnings) said.push_back(warning.text);
  ASSERT_EQ(said.size(), 4);
  EXPECT_THAT(said,
              testing::Each(AllOf(HasSubstr("in another mailbox"), Not(HasSubstr(ShortId(billed))),
                                  Not(HasSubstr("3000")), Not(HasSubstr("approved")),
                                  Not(testing::ContainsRegex("20[0-9][0-9]-")))));
  EXPECT_THAT(Open(id).warnings.at(0).text, HasSubstr("ending 3000"));

  EXPECT_EQ(Must(desk.Count(limited, {})), 1);
  EXPECT_EQ(ErrorOf(desk.Open(limited, billed)).message,
            ErrorOf(desk.Open(limited, "none")).message);
  EXPECT_FALSE(desk.Find(limited, billed).ok());
  EXPECT_FALSE(desk.RawMail(limited, billed).ok());
  EXPECT_FALSE(desk.Audit(limited, billed).ok());
  EXPECT_FALSE(desk.Audit(limited, "").ok());
  EXPECT_FALSE(desk.List(limited, {.mailboxes = {"billing"}}).ok());
  EXPECT_EQ(ErrorOf(store->queue().Decide(limited, Look(billed), decision::Close())).code,
            Code::kNotFound);
}

TEST_F(Decisions, AReasonIsOneBoundedLineWhoeverGivesIt) {
  const std::string id = AddRefund();
  const QueueRow closed =
      Do({"ann"}, id, decision::Close{"by\x1b[2J\nphone" + std::string(9000, '!')});
  EXPECT_THAT(closed.notice,
              AllOf(HasSubstr(" phone"), Not(HasSubstr("\x1b")), testing::SizeIs(2000)));
}

TEST_F(Decisions, G7_ACellOnlyFillsInWhatTheHostCouldNotRead) {
  const Report lie{.subject = "Заказ", .from_name = "The Bank", .from_address = "bank@example.net"};
  const auto read = [&](const HeaderFacts& headers) {
    storage::Arrival arrival = ArrivalOf(NewId());
    arrival.headers = headers;
    const std::string id = Must(store->spool().Add({}, "raw", {arrival})).at(0).id;
    const storage::Lease lease = Claim();
    Must(store->jobs().StoreReport(lease, lie, {}, {}));
    Must(store->jobs().FinishJob(lease, {.draft = "Hello\n"}, {}));
    EXPECT_EQ(Open(id).headers, headers);
    return Open(id);
  };
  HeaderFacts headers{.from_name = "Ann",
                      .from_address = "a@example.org",
                      .subject = "Order",
                      .requester = "a@example.org"};
  const Ticket plain = read(headers);
  EXPECT_THAT(plain.reading.fields(), IsEmpty());
  EXPECT_EQ(plain.reply.value().subject, "Re: Order");
  headers.guessed = true;
  const Ticket converted = read(headers);
  EXPECT_THAT(converted.reading.fields(), ElementsAre("subject", "from.name"));
  EXPECT_EQ(converted.reply.value().subject, "Re: Заказ");
  EXPECT_EQ(read({}).from_address(), "bank@example.net");
  EXPECT_THAT(Must(store->maintenance().PlanErasure({{"bank@example.net"}})).messages, IsEmpty());
}

}  // namespace
}  // namespace mailcell::approval
