// The built-in model's use of look-ups, rules, the library and the thread.
#include "base/files.h"
#include "base/protocol/reply_template.h"
#include "base/text.h"
#include "ingest/agent/builtin_agent.h"
#include "tests/support/results.h"

namespace mailcell::ingest::agent {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// Answers with what a test has put in it.
class ScriptedBroker : public Broker {
 public:
  Result<std::vector<Passage>> Search(const std::string& /*query*/) override {
    return Asked(passages);
  }
  Result<std::vector<ThreadEntry>> Thread() override { return Asked(thread); }
  Result<Rows> LookUp(const Call& call) override {
    Rows found = orders;
    if (call.args.contains("order")) {
      std::erase_if(found.values,
                    [&](const auto& row) { return row[0] != ToText(call.args.at("order")); });
    }
    return Asked(found);
  }
  Status Propose(const Call& action) override {
    if (refuses) return Fail(Code::kMalformed, "too much");
    proposed.push_back(ToText(action));
    return {};
  }
  Result<Rows> Query(const std::string& /*sql*/) override { return Error{}; }
  Result<std::string> Chat(const ChatRequest& /*request*/) override { return Error{}; }
  Status Note(const ToolUse& /*use*/) override { return Error{}; }

  Rows orders{.columns = {"id", "item", "Status", "paid_cents", "carrier", "tracking"},
              .values = {{"48221", "Desk lamp", "delivered", "4200", "DHL", "JD01"},
                         {"48300", "Blue vase", "shipped", "900", "UPS", "1Z02"}}};
  std::vector<Passage> passages;
  std::vector<ThreadEntry> thread;
  bool refuses = false;
  std::vector<std::string> proposed;
  int requests = 0;

 private:
  template <typename Answer>
  Answer Asked(Answer answer) {
    ++requests;
    return answer;
  }
};

class GroundingTest : public testing::Test {
 protected:
  GroundingTest() {
    const std::string folder = MAILCELL_SOURCE_DIR "/configs/templates/";
    for (const std::string& name : Must(ListDirectory(folder))) {
      context_.templates[name.substr(0, name.find('.'))] = Must(ReadFile(folder + name));
    }
  }

  TriageResult Triaged(const char* text, const char* subject = "") {
    return agent_.Run({.subject = subject, .text = text}, context_, broker_);
  }

  const BuiltinAgent agent_ =
      Must(BuiltinAgent::Load(Must(ReadFile(MAILCELL_BUILD_DIR "/support.model"))));
  ScriptedBroker broker_;
  TriageContext context_{
      .lookups = {{.name = "orders"}},
      .rules = {{.action = "refund",
                 .categories = {"refund"},
                 .lookup = "orders",
                 .when = {{"status", "delivered"}},
                 .args = {{"order", "{{orders.id}}"}, {"cents", "{{orders.paid_cents}}"}}}}};
};

TEST_F(GroundingTest, StatesTheStatusOfTheOrderThatIsMeant) {
  for (const char* text : {"Where is my order 48300?", "Where is my parcel? It is 48300.",
                           "Where is my parcel with the vase?"}) {
    const std::string draft = Triaged(text).draft;
    EXPECT_THAT(draft, HasSubstr("order 48300. Our records show it as shipped. The carrier is UPS, "
                                 "and the tracking number is 1Z02."));
    EXPECT_THAT(draft, Not(HasSubstr("order number")));
  }
  context_.lookups = {{.name = "order", .parameters = {{.name = "order"}}}};
  EXPECT_THAT(Triaged("Where is my order 48221?").draft, HasSubstr("JD01"));
}

TEST_F(GroundingTest, GivesTheDraftAsItWouldBeWithoutEachAction) {
  const TriageResult result = Triaged("I want a refund for order 48221.");
  EXPECT_THAT(result.draft, HasSubstr("We have arranged a refund"));
  context_.rules.clear();
  const TriageResult plain = Triaged("I want a refund for order 48221.");
  EXPECT_EQ(result.without, (DraftsWithout{{"refund", plain.draft}}));
  EXPECT_THAT(plain.without, IsEmpty());
}

TEST_F(GroundingTest, NeverGuessesAmongSeveralOrders) {
  for (const char* text : {"I want a refund.", "I want a refund for the lamp and the vase.",
                           "I want a refund for orders 48221 and 48300."}) {
    EXPECT_THAT(Triaged(text).draft, Not(testing::ContainsRegex("48221|48300|arranged"))) << text;
  }
  broker_.orders.values.pop_back();
  Triaged("I want a refund, the number is 77777.");
  broker_.orders.truncated = true;
  Triaged("I want a refund.");
  EXPECT_THAT(broker_.proposed, IsEmpty());
  broker_.orders.truncated = false;
  EXPECT_THAT(Triaged("I want a refund.").triage.note,
              HasSubstr("about order 48221: the requester has no other"));
  EXPECT_EQ(broker_.proposed.size(), 1);
}

TEST_F(GroundingTest, SaysWhenTheOrderIsNotTheRequesters) {
  broker_.orders.values.pop_back();
  context_.rules.push_back(
      {.action = "flag", .categories = {"refund"}, .args = {{"order", "{{order}}"}}});
  const TriageResult result = Triaged("I want a refund for order 99999.");
  EXPECT_THAT(result.triage.note, HasSubstr("Order 99999 is not among the requester's orders"));
  EXPECT_THAT(result.draft, HasSubstr("cannot find that order"));
  EXPECT_THAT(broker_.proposed, IsEmpty());
}

TEST_F(GroundingTest, AnnouncesAnActionOnlyIfItWasProposed) {
  EXPECT_THAT(Triaged("I want a refund for order 48300.").draft, Not(HasSubstr("arranged")));
  EXPECT_THAT(Triaged("I want a refund for order 48221.").draft, HasSubstr("arranged a refund"));
  EXPECT_THAT(broker_.proposed, ElementsAre(R"(refund(cents="4200", order="48221"))"));
  broker_.refuses = true;
  const TriageResult refused = Triaged("I want a refund for order 48221.");
  EXPECT_THAT(refused.draft, Not(HasSubstr("arranged")));
  EXPECT_THAT(refused.triage.note, HasSubstr("No refund is proposed: too much."));
}

TEST_F(GroundingTest, ProposesNothingWhenUnsureUntilAReviewerNamesTheCategory) {
  context_.min_confidence = 1;
  EXPECT_TRUE(Triaged("I want a refund for order 48221.").triage.unsure);
  EXPECT_THAT(broker_.proposed, IsEmpty());
  context_.category = "refund";
  EXPECT_THAT(Triaged("Where is order 48221?").draft, HasSubstr("arranged a refund"));
  context_.category = "spam";
  EXPECT_EQ(Triaged("I want a refund for order 48221.").draft, "");
  EXPECT_EQ(broker_.proposed.size(), 1);
}

TEST_F(GroundingTest, QuotesAndCitesOnlyAPassageThatFits) {
  context_.has_library = true;
  broker_.passages = {{.id = "P1", .text = "We ship to {{name}} Norway.", .relevance = 0.9}};
  for (const char* text : {"Do you ship to Norway?", "What are your opening hours?"}) {
    const TriageResult result = Triaged(text);
    EXPECT_THAT(result.draft, HasSubstr("\n\nWe ship to {{name}} Norway.\n\n"));
    EXPECT_THAT(result.draft, Not(HasSubstr("get back to you")));
    EXPECT_THAT(result.cited, ElementsAre("P1"));
  }
  broker_.passages[0].relevance = 0.45;
  EXPECT_THAT(Triaged("Do you ship to Norway?").draft, Not(HasSubstr("Norway")));

  broker_.passages[0].relevance = 0.9;
  context_.templates["shipping_question"] = "We will see.";
  const TriageResult unshown = Triaged("Do you ship to Norway?");
  EXPECT_THAT(unshown.cited, IsEmpty());
  EXPECT_THAT(unshown.triage.note, HasSubstr("the template does not show it"));
}

TEST_F(GroundingTest, MentionsTheThread) {
  broker_.thread = {{.text = "Where is it?"},
                    {.ours = true, .text = "Hello,\n\nThe parcel left on Monday."}};
  EXPECT_THAT(
      Triaged("My parcel has still not come.", "Re: Parcel").triage.note,
      HasSubstr("thread of 2 earlier mails. We wrote last: \"The parcel left on Monday.\""));
}

TEST_F(GroundingTest, AsksTheHostNothingWhenNothingIsConfigured) {
  context_ = {.templates = context_.templates};
  EXPECT_THAT(Triaged("I want a refund for order 48221.").draft, HasSubstr("We will look into it"));
  EXPECT_EQ(broker_.requests, 0);
}

TEST(ReplyTemplateTest, TestsAValue) {
  const char* text = "{{#a.b = Sent}}yes{{/a.b}}{{^a.b=sent}}no{{/a.b=sent}}";
  EXPECT_EQ(Must(RenderReplyTemplate(text, {{"a.b", "SENT"}})), "yes\n");
  EXPECT_EQ(Must(RenderReplyTemplate(text, {{"a.b", "lost"}})), "no\n");
  EXPECT_THAT(ErrorOf(CheckReplyTemplate("{{a.B|}}")).message, HasSubstr("lower case"));
  EXPECT_THAT(ErrorOf(RenderValueTemplate("{{a.b}}", {})).message, HasSubstr("a.b is not known"));
}

}  // namespace
}  // namespace mailcell::ingest::agent
