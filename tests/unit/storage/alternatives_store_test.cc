// What becomes of the alternatives that nobody picks.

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
    Must(store->jobs().FinishJob(Claim(),
                                 {.draft = "We refund.\n",
                                  .actions = {{{"refund"}}},
                                  .alternatives = {{"We reship.\n", {{{"reship"}}}, "a model"},
                                                   {"We repair.\n", {{{"repair"}}}, "a model"}}},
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
  EXPECT_EQ(
      ErrorOf(store->queue().Approve(id, 1, "ann", before.alternatives[0].actions[0].id)).code,
      Code::kConflict);
  EXPECT_EQ(ErrorOf(store->queue().Pick(id, 1, 4, "ann")).code, Code::kNotFound);
  const Ticket picked = Must(store->queue().Pick(id, 1, 3, "ann"));
  EXPECT_EQ(picked.reply->body, "We repair.\n");
  EXPECT_THAT(picked.alternatives, IsEmpty());
  EXPECT_THAT(Pending(), testing::Not(testing::ContainsRegex("refund|reship")));
  EXPECT_EQ(ErrorOf(store->queue().Approve(id, 1, "bob", "reply")).code, Code::kConflict);
  EXPECT_EQ(ErrorOf(store->queue().Pick(id, 2, 2, "bob")).code, Code::kConflict);
  EXPECT_TRUE(NothingToSend());

  Must(store->queue().Approve(id, 2, "ann", "repair"));
  Must(store->queue().Approve(id, 2, "ann", "reply"));
  for (const char* name : {"repair", "reply"}) {
    const Delivery delivery = Must(store->outbox().ClaimDelivery(kLong)).value();
    EXPECT_EQ(delivery.proposal.name(), name);
    Must(store->outbox().FinishDelivery(delivery.lease, host::SendOutcome::kSent, ""));
  }
  EXPECT_EQ(StateOf(id), "done");
}

TEST_F(StoredAlternatives, G8_NoneCanBePickedOnceTheFirstHasAnApproval) {
  Must(store->queue().Approve(id, 1, "ann", "refund"));
  EXPECT_THAT(ErrorOf(store->queue().Pick(id, 1, 2, "bob")).message, HasSubstr("no alternatives"));
  EXPECT_EQ(Pending(), "We refund.\n");
}

TEST_F(StoredAlternatives, OutlastTheRejectionOfTheFirstsProposals) {
  Must(store->queue().Reject(id, 1, "", "ann", "refund"));
  EXPECT_EQ(Must(store->queue().Reject(id, 1, "", "ann", "reply")).state, MessageState::kPending);
  EXPECT_EQ(Must(store->queue().Pick(id, 1, 2, "ann")).actions.at(0).name(), "reship");
}

TEST_F(StoredAlternatives, GoWithAnEdit) {
  Must(store->queue().Edit(id, 1, {.body = "Mine.\n"}, "ann"));
  EXPECT_THAT(Pending(), testing::Not(testing::ContainsRegex("reship|repair")));
  EXPECT_EQ(Must(store->queue().Get(id)).unedited, "We refund.\n");
}

TEST_F(StoredAlternatives, GoWithARejectionAndDoNotComeBackAmongTheFirsts) {
  Must(store->queue().Reject(id, 1, "", "ann"));
  EXPECT_EQ(Pending(), "");
  const Ticket reopened = Must(store->queue().Reopen(id, "ann"));
  EXPECT_THAT(reopened.actions, SizeIs(1));
  EXPECT_EQ(reopened.reply->body, "We refund.\n");
}

TEST_F(StoredAlternatives, GoWhenTheMessageIsClosed) {
  Must(store->queue().Close(id, 1, "", "ann"));
  EXPECT_EQ(Pending(), "");
}

}  // namespace
}  // namespace mailcell::storage
