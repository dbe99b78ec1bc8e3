#include "app/training/examples.h"
#include "base/classifier/mail_text.h"
#include "base/classifier/model_file.h"
#include "base/files.h"
#include "base/protocol/reply_template.h"
#include "base/text.h"
#include "base/utf8.h"
#include "ingest/agent/builtin_agent.h"
#include "ingest/agent/language.h"
#include "ingest/agent/steps.h"
#include "tests/support/results.h"

namespace mailcell::ingest::agent {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

struct Case {
  const char* input;
  const char* expected;
};

TEST(ReplyTemplateTest, RendersSectionsAndFallbacks) {
  const char* text =
      "{{! a comment }}\r\nHi {{ name | there }},\n\n{{#order}}\nOrder {{order}}"
      "{{^amount}}, no sum{{/amount}}.\n{{/order}}\n{{^order}}\nWhich order?\n{{/order}}\n\n"
      "{{signature}}\n";
  EXPECT_EQ(Must(RenderReplyTemplate(text, {})), "Hi there,\n\nWhich order?\n");
  EXPECT_EQ(Must(RenderReplyTemplate(text, {{"name", "Ann"}, {"order", "7"}, {"signature", "S"}})),
            "Hi Ann,\n\nOrder 7, no sum.\n\nS\n");
}

TEST(ReplyTemplateTest, NeverExpandsAValue) {
  EXPECT_EQ(Must(RenderReplyTemplate("{{name|}}", {{"name", "{{order}}"}, {"order", "7"}})),
            "{{order}}\n");
}

TEST(ReplyTemplateTest, ErrorsNameTheLineAndTheFault) {
  for (const auto& [input, expected] : std::initializer_list<Case>{
           {"\n{{ordr}}", "line 2: unknown placeholder 'ordr'; did you mean 'order'?"},
           {"{{!\n}}\nHi {{name}}", "line 3: not every message gives 'name'"},
           {"{{^name}}{{name}}{{/name}}", "line 1: not every message gives 'name'"},
           {"\n{{#order}}\nx", "line 2: the section 'order' is not closed"},
           {"{{#order}}\n{{/name}}", "line 2: {{/name}} comes before the section 'order'"},
           {"{{/name}}", "line 1: {{/name}} closes no section"},
           {"{{name\n{{signature}}", "line 1: '{{' is not closed"},
           {"x{{", "line 1: '{{' is not closed"},
           {"\n{name}}", "line 2: '}}' has no '{{'"}}) {
    EXPECT_THAT(ErrorOf(CheckReplyTemplate(input)).message, HasSubstr(expected));
  }
}

TEST(MailTextTest, KeepsOnlyTheRequest) {
  for (const auto& [input, expected] : std::initializer_list<Case>{
           {"Dear Sir,\r\n\r\nIt broke.\r\n\r\nKind regards,\r\nAnn", "It broke."},
           {"Hi it broke\n-- \nAnn", "Hi it broke"},
           {"Thanks!\n\nSent from my phone", "Thanks!"},
           {"It came.\nThanks!\nBut where is the second box I paid for?",
            "It came.\nThanks!\nBut where is the second box I paid for?"},
           {"On 3 May, Shop\n<a@shop.test> wrote:\n> Old\nNew", "New"},
           {"New\nOn 3 May, Shop wrote:\nOld", "New"},
           {"New\n-----Original Message-----\nOld", "New"},
           {"New\nFrom: Shop\nSent: Monday\nOld", "New"},
           {"From: Ann Lee <a@example.org>\nDate: 3 May\nMessage: New", "New"},
           {"Name: Ann\nEmail: a@example.org\nMessage: It broke.", "It broke."}}) {
    EXPECT_EQ(classifier::SplitMailText(input).request, expected) << input;
  }
}

TEST(ReferencesTest, FindsOrderNumbersAndNothingElse) {
  for (const auto& [input, expected] :
       std::initializer_list<Case>{{"Order 48221.", "48221"},
                                   {"my order number is: #AB-1234, thanks", "AB-1234"},
                                   {"Order no. 112-4455667-1234567", "112-4455667-1234567"},
                                   {"Order number:\n771", "771"},
                                   {"Where is ORD-2291? ord-2291!", "ORD-2291"},
                                   {"Question about #10442", "10442"},
                                   {"orders 9001, 9002 and #9003", "9001 9002 9003"},
                                   {"order 48221, 12 May", "48221"},
                                   {"order 48221, 1200 euros", "48221"},
                                   {"About my order\n555-201-7788", ""},
                                   {"Where is my order\n90210 Beverly Hills", ""},
                                   {"about my order - 07700 900123", ""},
                                   {"about my order: 07700900123", ""},
                                   {"my order 12/03/2024, order 2024-03-12, order 12.03.2024", ""},
                                   {"The order was 129.00, the order is $1200, order 1200 EUR", ""},
                                   {"I want to order 1500 mugs", ""},
                                   {"Can I order 2500 business cards?", ""},
                                   {"order to 90210, call 5552017788", ""},
                                   {"Ticket #55123, Suite #1200", ""}}) {
    EXPECT_EQ(Join(FindReferences(input).orders, " "), expected) << input;
  }
}

TEST(ReferencesTest, TellsTheKindsApart) {
  const References found =
      FindReferences("Invoice #2024/118, order 5512, tracking no. 00340434161094. RR123456785GB");
  EXPECT_THAT(found.orders, ElementsAre("5512"));
  EXPECT_THAT(found.invoices, ElementsAre("2024/118"));
  EXPECT_THAT(found.tracking, ElementsAre("00340434161094", "RR123456785GB"));
}

TEST(AmountsTest, KeepsThemAsWritten) {
  for (const auto& [input, expected] :
       std::initializer_list<Case>{{"I paid 1.234,50 €.", "1.234,50 €"},
                                   {"1 234,50€", "1 234,50€"},
                                   {"$42.00, yes, 42 dollars", "$42.00"},
                                   {"order 48221 EUR 42", "EUR 42"},
                                   {"£5 or CHF 1'200.50", "£5;CHF 1'200.50"},
                                   {"42 European shops, $5k, 12.50", ""}}) {
    EXPECT_EQ(Join(FindAmounts(input), ";"), expected) << input;
  }
  EXPECT_THAT(FindTotals("Subtotal $40\nTax $2\nTotal $42.00"), ElementsAre("$42.00"));
}

TEST(SenderNameTest, GreetsOnlyAPersonInFrom) {
  for (const auto& [input, expected] :
       std::initializer_list<Case>{{"Ann Lee", "Ann"},
                                   {"Lee, Ann", "Ann"},
                                   {"JOSÉ DE LA CRUZ", "José"},
                                   {"anne-marie o'neil", "Anne-Marie"},
                                   {"Dr. Okafor", "Dr Okafor"},
                                   {"John Smith, Jr.", "John"},
                                   {"J. Smith", ""},
                                   {"Blue Harbour", ""},
                                   {"Acme, Inc.", ""},
                                   {"Hello, World", ""},
                                   {"Mary's Cakes", ""},
                                   {"Martin Logistics", ""},
                                   {"ann@example.org", ""},
                                   {"Ann www.example.org", ""},
                                   {"Mark this as urgent", ""},
                                   {"{{signature}}", ""},
                                   {"Laura Finch", ""},
                                   {"", ""}}) {
    EXPECT_EQ(NameToGreet(input, {}, "The team at Laura Finch"), expected) << input;
  }
}

TEST(SenderNameTest, PrefersTheNameInTheText) {
  const auto greeted = [](const char* from, const char* body) {
    return NameToGreet(from, classifier::SplitMailText(body), "");
  };
  EXPECT_EQ(greeted("John Lee", "It broke.\n\nThanks,\nAnn"), "Ann");
  EXPECT_EQ(greeted("", "It broke. Thanks, Ann"), "Ann");
  EXPECT_EQ(greeted("", "It broke.\n\nAnn Lee\n555-201-7788"), "Ann");
  EXPECT_EQ(greeted("Oliver Bonnet", "Name: Priya Rao\nMessage: It broke."), "Priya");
  EXPECT_EQ(greeted("Oluwaseun Ade", "It broke.\nRegards\nOluwaseun"), "Oluwaseun");
  EXPECT_EQ(greeted("John Lee", "It broke.\nRegards\nOluwaseun"), "");
  EXPECT_EQ(greeted("", "It broke.\nRegards\nAccounts Payable"), "");
  EXPECT_EQ(greeted("", "Send it to\n12 Mill Lane\nVictoria"), "");
}

TEST(LanguageTest, NeedsEnoughText) {
  EXPECT_EQ(LanguageOf("My parcel has still not arrived, could you check?"), "en");
  EXPECT_EQ(LanguageOf("Mein Paket ist leider immer noch nicht angekommen."), "de");
  EXPECT_EQ(LanguageOf("ok 48221"), "und");
}

TEST(UrgencyTest, FollowsTheRules) {
  EXPECT_EQ(UrgencyOf("Where is it?", "order_status"), Urgency::kNormal);
  EXPECT_EQ(UrgencyOf("URGENT: where is it?", "order_status"), Urgency::kHigh);
  EXPECT_EQ(UrgencyOf("It isn't urgent.", "order_status"), Urgency::kLow);
  EXPECT_EQ(UrgencyOf("No rush, but it caught fire.", "damaged_item"), Urgency::kHigh);
  EXPECT_EQ(UrgencyOf("Please stop it.", "cancel"), Urgency::kHigh);
  EXPECT_EQ(UrgencyOf("URGENT offer", "spam"), Urgency::kLow);
}

TEST(SummaryTest, PicksWhatHappenedAndWhatIsWanted) {
  EXPECT_EQ(Summarise("I hope you are well. It rained. Order no. 5 arrived\nbroken. Can you help?"),
            "Order no. 5 arrived broken. Can you help?");
  const std::string cut = Summarise(ReplaceAll(std::string(999, 'x'), "x", "é"));
  EXPECT_LT(cut.size(), 310);
  EXPECT_TRUE(IsValidUtf8(cut));
}

class AgentTest : public testing::Test {
 protected:
  AgentTest() {
    for (const std::string& path : Must(ListTree(MAILCELL_SOURCE_DIR "/configs/templates"))) {
      context_.templates[ReplaceAll(BaseName(path), ".txt", "")] = Must(ReadFile(path));
    }
  }

  TriageResult Triaged(const Report& report) const {
    RemoteBroker absent([](const std::string&) { return Fail(Code::kFailed, "there is no host"); });
    return agent_.Run(report, context_, absent);
  }

  const std::string model_ = Must(ReadFile(MAILCELL_BUILD_DIR "/support.model"));
  const BuiltinAgent agent_ = Must(BuiltinAgent::Load(model_));
  const Report refund_ = {.subject = "Order 48221",
                          .from_name = "Ann Lee",
                          .text = "Hi,\n\nPlease refund the $42.00 I paid.\n\nThanks"};
  TriageContext context_ = {.signature = "The Shop"};
};

TEST_F(AgentTest, DraftsFromTheCategorysTemplate) {
  const auto [triage, draft, cited, without] = Triaged(refund_);
  EXPECT_EQ(triage.category, "refund");
  EXPECT_FALSE(triage.unsure);
  EXPECT_EQ(triage.note, "");
  EXPECT_EQ(triage.summary, "Please refund the $42.00 I paid.");
  EXPECT_THAT(triage.fields,
              ElementsAre(testing::Pair("amount", "$42.00"), testing::Pair("order", "48221")));
  EXPECT_THAT(draft, StartsWith("Hello Ann,\n"));
  EXPECT_THAT(draft, HasSubstr("refund for order 48221"));
  EXPECT_THAT(draft, Not(HasSubstr("order number")));
  EXPECT_THAT(draft, testing::EndsWith("\nThe Shop\n"));
}

TEST_F(AgentTest, GivesTwoRequestsOneCategoryWhateverTheSubject) {
  for (const auto& [input, expected] : std::initializer_list<Case>{
           {"Hi, the mug from order 48221 arrived broken. Can I get my $42.00 back?", "refund"},
           {"My parcel is two weeks late. I would like my money back.", "refund"},
           {"It has not shipped yet, so please cancel it and refund my card.", "cancel"},
           {"I was charged twice. Please refund the second charge.", "payment_problem"},
           {"The mug arrived broken. Can you replace it?", "damaged_item"},
           {"The jeans are too tight. How do I send them back?", "return"}}) {
    for (const char* subject : {"Order 48221", "Question", "Help"}) {
      const Triage triage = Triaged({.subject = subject, .text = input}).triage;
      EXPECT_EQ(triage.category, expected) << subject << ": " << input;
      EXPECT_FALSE(triage.unsure) << subject << ": " << input;
    }
  }
}

TEST_F(AgentTest, TellsASuppliersInvoiceFromARequestForOne) {
  const auto [triage, draft, cited, without] =
      Triaged({.text = "Please find attached invoice 10442."});
  EXPECT_EQ(triage.category, "supplier_invoice");
  EXPECT_THAT(draft, HasSubstr("invoice 10442. We will pass it to"));
  EXPECT_EQ(Triaged({.text = "Please send me invoice 10442."}).triage.category, "invoice");
}

TEST_F(AgentTest, AsksForAMissingOrderNumber) {
  EXPECT_THAT(Triaged({.text = "I want a refund."}).draft, HasSubstr("send us the order number"));
}

TEST_F(AgentTest, NeitherGuessesNorAsksAgainAmongSeveralOrders) {
  const auto [triage, draft, cited, without] =
      Triaged({.text = "I want a refund for order 1111 or order 2222."});
  EXPECT_FALSE(triage.fields.contains("order"));
  EXPECT_THAT(triage.note, HasSubstr("1111; 2222"));
  EXPECT_THAT(draft, Not(testing::ContainsRegex("1111|2222|order number")));
}

TEST_F(AgentTest, JudgesTheNewTextButTakesFieldsFromHistory) {
  const TriageResult result =
      Triaged({.subject = "Re: Refund",
               .text = "Perfect, thank you so much!\n> Your refund for order 48221 is on its way.",
               .hidden_text = "Cancel order 99999."});
  EXPECT_EQ(result.triage.category, "thanks");
  EXPECT_EQ(result.triage.fields.at("order"), "48221");
}

TEST_F(AgentTest, FallsBackOnAttachments) {
  const Attachment letter = {.text = "Please cancel order 48221, I no longer want it."};
  const TriageResult result =
      Triaged({.text = "See attached.", .attachments = {{.children = {letter}}}});
  EXPECT_EQ(result.triage.category, "cancel");
  EXPECT_THAT(result.draft, HasSubstr("cancel order 48221"));
}

TEST_F(AgentTest, AsksForAPhotoOnlyIfThereIsNone) {
  Report report = {.text = "The vase arrived broken and cracked."};
  EXPECT_THAT(Triaged(report).draft, HasSubstr("photo"));
  report.attachments.push_back({.type = "image/jpeg", .size = 500'000});
  EXPECT_THAT(Triaged(report).draft, Not(HasSubstr("photo")));
}

TEST_F(AgentTest, SaysWhyItIsUnsureAndHolds) {
  context_.templates["holding"] = "Holding.";
  const auto expect_held = [&](const Report& report, const char* why) {
    const auto [triage, draft, cited, without] = Triaged(report);
    EXPECT_TRUE(triage.unsure) << why;
    EXPECT_THAT(triage.note, HasSubstr(why));
    EXPECT_EQ(draft, "Holding.\n");
  };
  expect_held({}, "nearly no text");
  expect_held({.text = "Ich möchte bitte mein Geld für die Bestellung zurück."}, "in 'de'");
  expect_held({.text = "What are your opening hours?"}, "none of the categories");
  expect_held({.text = "Thank you so much, I love it! What now?"}, "may also ask");
  expect_held({.subject = "Order 48221"}, "nearly no text");
  expect_held({.text = "Please don't cancel my order."}, "the opposite");
  context_.min_confidence = 1;
  expect_held(refund_, "Unsure whether this is refund");
}

TEST_F(AgentTest, HoldsWhenTheTemplateIsMissingOrFaulty) {
  context_.templates = {{"holding", "Holding."}};
  EXPECT_EQ(Triaged(refund_).draft, "Holding.\n");
  EXPECT_FALSE(Triaged(refund_).triage.unsure);
  EXPECT_THAT(Triaged(refund_).triage.note, HasSubstr("no template for refund"));
  context_.templates["refund"] = "{{ordr}}";
  EXPECT_EQ(Triaged(refund_).draft, "Holding.\n");
  EXPECT_THAT(Triaged(refund_).triage.note, HasSubstr("line 1"));
}

TEST_F(AgentTest, GivesNoDraftForSpamAnEmptyTemplateOrWhenNoneIsWanted) {
  const TriageResult spam =
      Triaged({.text = "We offer SEO and backlinks to boost your Google ranking. Free audit!"});
  EXPECT_EQ(spam.draft, "");
  EXPECT_THAT(spam.triage.note, HasSubstr("spam"));
  context_.wants_draft = false;
  EXPECT_EQ(Triaged(refund_).draft, "");
  context_ = {.templates = {{"refund", "\n"}, {"holding", "Holding."}}};
  EXPECT_EQ(Triaged(refund_).draft, "");
}

TEST_F(AgentTest, EveryCategoryHasATemplateThatStatesNoFigureOrLink) {
  const classifier::Model model = Must(classifier::DecodeModel(model_));
  for (const std::string& label : model.labels) {
    EXPECT_EQ(context_.templates.contains(label), label != "spam" && label != "other") << label;
  }
  for (const auto& [key, text] : context_.templates) {
    EXPECT_THAT(Must(RenderReplyTemplate(text, {})),
                Not(testing::ContainsRegex("[0-9{}$@]|http|  | [,.]|\n\n\n")))
        << key;
  }
}

// The held-out mails are model-written and model-labelled. Never train or tune on them.
TEST_F(AgentTest, MeetsItsFloorsOnHeldOutMail) {
  const std::vector<app::training::Example> mails = Must(app::training::ParseExamples(
      Must(ReadFile(MAILCELL_SOURCE_DIR "/tests/data/held_out.jsonl"))));
  ASSERT_GE(mails.size(), 100);
  double right = 0;
  double sure = 0;
  double sure_and_right = 0;
  for (const app::training::Example& mail : mails) {
    const Triage triage = Triaged({.subject = mail.subject, .text = mail.text}).triage;
    if (triage.category == mail.label) ++right;
    if (triage.unsure) continue;
    ++sure;
    if (triage.category == mail.label) ++sure_and_right;
    EXPECT_TRUE(triage.category != "spam" || mail.label == "spam") << mail.subject;
  }
  fmt::print("{} mails: {} right, {} sure, {} sure and right\n", mails.size(), right, sure,
             sure_and_right);
  const auto all = static_cast<double>(mails.size());
  EXPECT_GE(right / all, 0.86);
  EXPECT_GE(sure / all, 0.79);
  EXPECT_GE(sure_and_right / sure, 0.925);
}

}  // namespace
}  // namespace mailcell::ingest::agent
