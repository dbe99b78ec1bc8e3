// What becomes of the alternatives that nobody picks.

#include "tests/support/reviewer.h"
#include "tests/support/store_fixture.h"

namespace mailcell::storage {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

class StoredAlternatives : public StoreTest {
 protected:
  void SetUp() override {
    id = Spool();
    Must(store->jobs().FinishJob(
        Claim(),
        {.draft = "We refund.\n",
         .actions = {{{"refund"}}},
         .alternatives =
             {{"We reship.\n", {{{"reship"}}}, {storage::Author::Kind::kLanguageModel, "a model"}},
              {"We repair.\n",
               {{{"repair"}}},
               {storage::Author::Kind::kLanguageModel, "a model"}}}},
        {}));
  }
  std::string Pending() const {
    return Sql(
        fmt::format("SELECT {}(body || call, '') AS x FROM proposals WHERE state = 'pending'",
                    OnPostgres() ? "string_agg" : "group_concat"));
  }

  std::string id;
};

TEST_F(StoredAlternatives, G8_PickingOneVoidsTheRestAndNeedsAFreshApproval) {
  const Ticket before = Must(store->queue().Get(id));
  ASSERT_THAT(before.alternatives, SizeIs(2));
  EXPECT_EQ(ErrorOf(DecideAs("ann", store->queue(), id, 1,
                             decision::Approve{before.alternatives[0].actions[0].id}))
                .code,
            Code::kConflict);
  EXPECT_EQ(ErrorOf(DecideAs("ann", store->queue(), id, 1, decision::Pick{4})).code,
            Code::kNotFound);
  const QueueRow picked = Must(DecideAs("ann", store->queue(), id, 1, decision::Pick{3}));
  EXPECT_EQ(picked.reply->body, "We repair.\n");
  EXPECT_THAT(picked.alternatives, IsEmpty());
  EXPECT_THAT(Pending(), testing::Not(testing::ContainsRegex("refund|reship")));
  EXPECT_EQ(ErrorOf(DecideAs("bob", store->queue(), id, 1, decision::Approve{"reply"})).code,
            Code::kConflict);
  EXPECT_EQ(ErrorOf(DecideAs("bob", store->queue(), id, 2, decision::Pick{2})).code,
            Code::kConflict);
  EXPECT_TRUE(NothingToSend());

  Must(DecideAs("ann", store->queue(), id, 2, decision::Approve{"repair"}));
  Must(DecideAs("ann", store->queue(), id, 2, decision::Approve{"reply"}));
  for (const char* name : {"repair", "reply"}) {
    const Delivery delivery = Must(store->outbox().ClaimDelivery(kLong)).value();
    EXPECT_EQ(delivery.proposal.name(), name);
    Must(store->outbox().FinishDelivery(delivery.lease, host::SendOutcome::kSent, ""));
  }
  EXPECT_EQ(StateOf(id), "done");
}

TEST_F(StoredAlternatives, G8_NoneCanBePickedOnceTheFirstHasAnApproval) {
  Must(DecideAs("ann", store->queue(), id, 1, decision::Approve{"refund"}));
  EXPECT_THAT(ErrorOf(DecideAs("bob", store->queue(), id, 1, decision::Pick{2})).message,
              HasSubstr("no alternatives"));
  EXPECT_EQ(Pending(), "We refund.\n");
}

TEST_F(StoredAlternatives, OutlastTheRejectionOfTheFirstsProposals) {
  Must(DecideAs("ann", store->queue(), id, 1, decision::Reject{"", "refund"}));
  EXPECT_EQ(Must(DecideAs("ann", store->queue(), id, 1, decision::Reject{"", "reply"})).state,
            MessageState::kPending);
  EXPECT_EQ(Must(DecideAs("ann", store->queue(), id, 1, decision::Pick{2})).actions.back().name(),
            "reship");
}

TEST_F(StoredAlternatives, GoWithAnEdit) {
  Must(DecideAs("ann", store->queue(), id, 1, decision::Edit{.body = "Mine.\n"}));
  EXPECT_THAT(Pending(), testing::Not(testing::ContainsRegex("reship|repair")));
  EXPECT_EQ(Must(store->queue().Get(id)).unedited, "We refund.\n");
}

TEST_F(StoredAlternatives, GoWithARejectionAndDoNotComeBackAmongTheFirsts) {
  Must(DecideAs("ann", store->queue(), id, 1, decision::Reject{""}));
  EXPECT_EQ(Pending(), "");
  const QueueRow reopened = Must(DecideAs("ann", store->queue(), id, {}, decision::Reopen{}));
  EXPECT_THAT(reopened.actions, SizeIs(1));
  EXPECT_EQ(reopened.reply->body, "We refund.\n");
}

TEST_F(StoredAlternatives, GoWhenTheMessageIsClosed) {
  Must(DecideAs("ann", store->queue(), id, 1, decision::Close{""}));
  EXPECT_EQ(Pending(), "");
}

}  // namespace
}  // namespace mailcell::storage
