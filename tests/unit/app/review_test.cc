// `mailcell review`, through a pseudo-terminal.
#include <csignal>
#include <thread>

#include "tests/support/review_fixture.h"
#include "tests/support/reviewer.h"

namespace mailcell::storage {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kHandedBack = "\x1b[?1049l";

TEST_F(Review, StepsThroughTheQueueWithSingleKeys) {
  const std::string approved = Add({.from = "a@example.org"});
  const std::string rejected = Add({.from = "b@example.org"});
  const std::string closed = Add({.from = "c@example.org"});
  Start();
  EXPECT_THAT(output, HasSubstr("\x1b[7m"));
  Press("s", "b@example.org");
  Press("b", "a@example.org");
  Press("?", "Any key goes back");
  Press("z", "a@example.org");
  Approve("b@example.org");
  Press("r", "Reject the message?");
  Press(
      "späm\x7f\x7f"
      "am\n",
      "c@example.org");
  Press("x", "Close without");
  Press("\n", "1 approved, 1 closed, 1 rejected; 0 left.");
  EXPECT_TRUE(process->Wait().succeeded());
  EXPECT_TRUE(Echoes());
  EXPECT_EQ(Get(approved).state, MessageState::kApproved);
  EXPECT_EQ(Must(store().audit().Entries(rejected)).back().detail.at("reason"), "spam");
  EXPECT_EQ(Get(closed).state, MessageState::kClosed);
}

TEST_F(Review, ADigitPicksAnAlternativeAndApprovesNothing) {
  const std::string id =
      Add({.alternatives = {
               {"We send another.\n", {}, {storage::Author::Kind::kLanguageModel, "a model"}}}});
  Start();
  Press("2", "Pick alternative 2");
  EXPECT_EQ(Get(id).revision, 1);
  Press("\r", "Picked.");
  EXPECT_EQ(Get(id).reply->body, "We send another.\n");
  EXPECT_EQ(Get(id).state, MessageState::kPending);
}

TEST_F(Review, G8_ADraftIsApprovedOnlyAfterAllOfItAndItsWarningsWereOnScreen) {
  const std::string id = Add({.text = "a" + std::string(30, '\n') + "b",
                              .draft = "evil.com" + std::string(25, '\n') + "THE END\n"});
  Start();
  Press("\x1b[F", "THE END");
  EXPECT_THAT(output, Not(HasSubstr("holds a link")));
  Approve("holds a link");
  Approve("THE END");
  EXPECT_EQ(Get(id).state, MessageState::kPending);
  Approve("1 approved");
}

TEST_F(Review, G8_PastedTextAndTypingAheadApproveNothing) {
  const std::string id = Add();
  const std::string editor = site.WriteFile(
      "editor", "#!/bin/sh\necho editing; read -r words; echo \"$words\" > \"$1\"\n", 0755);
  Start({"EDITOR=" + editor});
  std::this_thread::sleep_for(Duration(700));
  Press("\x1b[200~a\x1b[201~", "do nothing here");
  Press("aaa", "do nothing here");
  Press("e", "editing");
  Press("New words\na", "Saved as revision 2");
  Press("q", "Nothing decided; 1 left.");
  EXPECT_EQ(Get(id).reply->body, "New words\n");
  EXPECT_EQ(Get(id).state, MessageState::kPending);
}

TEST_F(Review, G8_AColleaguesEditOrANewWarningMustBeReadFirst) {
  const std::string id = Add();
  Start();
  Press("r", "Reject the message?");
  Must(DecideAs("bob", store().queue(), id, 1, decision::Edit{"A colleague's words\n"}));
  Press("\n", "is at revision 2, not 1");
  Press("z", "A colleague's words");
  Add();
  Await("has written again");
  EXPECT_EQ(Get(id).state, MessageState::kPending);
}

TEST_F(Review, AColleaguesApprovalComesOnScreenWithTheirName) {
  const std::string id = Add({.actions = {Refund(4200)}});
  Start();
  Must(DecideAs("bob", store().queue(), id, 1, decision::Approve{"refund"}));
  Await("Read it again: meanwhile bob approved the refund");
}

TEST_F(Review, G8_WhatChangesWhileAReasonIsTypedIsNotApproved) {
  VettedAction refund = Refund(4200);
  refund.needs_verified_sender = true;
  const std::string id = Add({.actions = {refund}});
  Start();
  Press("G", "(end)");
  Approve("How do you know");
  Add();
  Press("rang them\n", "the customer wrote again");
  EXPECT_EQ(Get(id).actions.at(0).state, ProposalState::kPending);
}

TEST_F(Review, EachProposalIsDecidedOnItsOwn) {
  VettedAction refund = Refund(4200);
  refund.needs_verified_sender = true;
  const std::string id = Add({.actions = {refund, {.call = {"reship"}}}});
  Start();
  Press("G", "(end)");
  Approve("How do you know");
  Press("\n", "that takes a reason");
  Approve("How do you know");
  Press("rang them\n", "a approve reship");
  Press("r", "Reject the reship?");
  Press("\n", "a approve reply");
  const Ticket message = Get(id);
  EXPECT_EQ(message.actions.at(0).override_reason, "rang them");
  EXPECT_EQ(message.actions.at(1).state, ProposalState::kRejected);
  EXPECT_EQ(message.reply->state, ProposalState::kPending);
}

TEST_F(Review, FollowsTheWindowAndGivesTheTerminalBackOnSignals) {
  Add();
  Start({"NO_COLOR=1"});
  EXPECT_THAT(output, Not(testing::ContainsRegex("\x1b\\[[0-9;]+m")));
  Resize(5, 20);
  Await("too small");
  Resize(50, 100);
  Await("\x1b[50;1H");
  EXPECT_FALSE(Echoes());
  process->Signal(SIGTSTP);
  WaitFor("the stop", [&] {
    return Contains(Must(ReadFile(fmt::format("/proc/{}/status", process->pid()))), "T (stopped)");
  });
  EXPECT_TRUE(Echoes());
  Type("");
  process->Signal(SIGCONT);
  Await("q quit");
  EXPECT_FALSE(Echoes());
  process->Signal(SIGTERM);
  Await(kHandedBack);
  EXPECT_EQ(process->Wait().signal, SIGTERM);
  EXPECT_TRUE(Echoes());
}

TEST_F(Review, G8_WithoutATerminalItDecidesNothing) {
  const std::string id = Add();
  const Output output_of_pipe = site.Run({"review"}, "a");
  EXPECT_EQ(output_of_pipe.exit.status, 2);
  EXPECT_THAT(output_of_pipe.err, HasSubstr("needs a terminal"));
  EXPECT_EQ(Get(id).state, MessageState::kPending);
}

}  // namespace
}  // namespace mailcell::storage
