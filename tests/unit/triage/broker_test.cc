// What the phases of one message share, and what they do not.
#include "triage/broker.h"

#include "tests/support/results.h"

namespace mailcell::triage {
namespace {

Grants GrantingRefunds() {
  return {.actions = {{.name = "refund", .parameters = {{.name = "order"}}}},
          .vet = [](const Call& call) { return storage::VettedAction{call}; }};
}

Call RefundOf(int order) { return {"refund", {{"order", std::to_string(order)}}}; }

TEST(BrokerPhases, OneInheritsNeitherGrantsNorProposals) {
  RequestBudget budget;
  HostBroker first(GrantingRefunds(), budget);
  Must(first.Propose(RefundOf(1)));
  HostBroker second({}, budget);
  EXPECT_FALSE(second.Propose(RefundOf(1)).ok());
  EXPECT_THAT(second.actions(), testing::IsEmpty());
  EXPECT_THAT(first.actions(), testing::SizeIs(1));
}

TEST(BrokerPhases, ANewOneHasNoNewBudget) {
  RequestBudget budget;
  for (int order = 0; order < 8; ++order)
    Must(HostBroker(GrantingRefunds(), budget).Propose(RefundOf(order)));
  HostBroker last(GrantingRefunds(), budget);
  EXPECT_EQ(ErrorOf(last.Propose(RefundOf(8))).code, Code::kTooLarge);
  EXPECT_TRUE(last.Propose(RefundOf(0)).ok()) << "it was counted before";
}

}  // namespace
}  // namespace mailcell::triage
