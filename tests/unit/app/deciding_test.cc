// What the commands are told of what a person has seen, and the remedies that they name.
#include "base/text.h"
#include "tests/support/queue_fixture.h"
#include "tests/support/reviewer.h"

namespace mailcell {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class DecidingCommands : public QueueTest {
 protected:
  void SetUp() override { site.WriteConfig(); }
  std::string Refusal(const std::vector<std::string>& arguments) {
    const Output output = site.Run(arguments);
    EXPECT_FALSE(output.exit.succeeded());
    return output.err;
  }
};

TEST_F(DecidingCommands, AStaleDraftTakesSeenNewer) {
  const std::string id = Add();
  const std::string newer = storage::ShortId(Add());
  EXPECT_THAT(Refusal({"approve", id, "--revision", "1"}), HasSubstr("add --seen-newer " + newer));
  EXPECT_THAT(site.Do({"show", id}), HasSubstr("--revision 1 --seen-newer " + newer));
  Refusal({"approve", id, "--revision", "1", "--seen-newer", id});
  site.Do({"approve", id, "--revision", "1", "--seen-newer", newer});
  EXPECT_EQ(Get(id).state, storage::MessageState::kApproved);
}

TEST_F(DecidingCommands, AColleaguesApprovalTakesSeen) {
  const std::string id = Add();
  Must(DecideAs("a-colleague", store().queue(), id, 1, decision::Approve()));
  const std::string mark = std::to_string(Get(id).last_entry);
  for (const char* command : {"close", "reject"}) {
    EXPECT_THAT(Refusal({command, id}), AllOf(HasSubstr("a-colleague approved the reply"),
                                              HasSubstr("add --seen " + mark)));
  }
  EXPECT_THAT(site.Do({"show", id, "--json"}), HasSubstr("\"seen\":" + mark));
  site.Do({"close", id, "--seen", mark});
  EXPECT_EQ(Get(id).state, storage::MessageState::kClosed);
}

TEST_F(DecidingCommands, ARejectedRefundLeavesTheDraft) {
  const std::string id =
      Add({.draft = "Hello.\n\nWe have refunded you.\n", .actions = {Refund(4200)}});
  EXPECT_THAT(site.Do({"reject", id, "--proposal", "refund"}), HasSubstr("read revision 2"));
  EXPECT_EQ(Get(id).reply.value().body, "Hello.\n");
  ASSERT_TRUE(site.Run({"edit", id, "--file", "-"}, "We will refund you.").exit.succeeded());
  EXPECT_THAT(
      Refusal({"approve", id, "--revision", "3", "--proposal", "reply"}),
      AllOf(HasSubstr("the refund was rejected by"), HasSubstr("`mailcell edit` it first")));
}

TEST_F(DecidingCommands, G7_EveryViewLabelsTheCellsWords) {
  const std::string id =
      Must(store().spool().Add({}, "raw", {{.mailbox = "support@shop.test", .fingerprint = "f"}}))
          .at(0)
          .id;
  Must(store().jobs().StoreReport(
      Must(store().jobs().ClaimJob(std::chrono::hours(1), 3)).value().lease,
      {.subject = "Lamp", .from_address = "a@example.org"}, {}, {}));
  for (const std::string& text : {site.Do({"queue"}), site.Do({"show", id})}) {
    EXPECT_THAT(text, AllOf(HasSubstr("[cell] Lamp"), HasSubstr("[cell] a@example.org")));
  }
  EXPECT_THAT(site.Do({"queue", "--json"}),
              AllOf(HasSubstr(R"("subject":"Lamp")"),
                    HasSubstr(R"("read_by_cell":["subject","from.address"])")));
  EXPECT_THAT(site.Do({"export"}), HasSubstr("subject | from.address"));
}

}  // namespace
}  // namespace mailcell
