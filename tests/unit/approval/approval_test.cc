#include "approval/dispatch/reply.h"
#include "approval/views/json_view.h"
#include "approval/views/terminal.h"
#include "approval/views/text_view.h"
#include "base/mail/encoded_words.h"
#include "base/mail/header_block.h"
#include "base/text.h"
#include "tests/support/results.h"

namespace mailcell::approval::views {
namespace {

using testing::HasSubstr;
using testing::Not;

storage::Delivery Approved() {
  storage::Delivery delivery{.header_id = "<new@shop.test>"};
  delivery.message.headers = {.message_id = "<2@x>", .references = {"<1@x>"}};
  delivery.proposal = {.from = "support@shop.test",
                       .to = "buyer@example.org",
                       .subject = "Re: Order",
                       .body = "Grüße\n"};
  return delivery;
}

TEST(Reply, IsThreadedUtf8) {
  EXPECT_EQ(Must(dispatch::ComposeReply(Approved(), "Shop, Inc.", Timestamp())).wire,
            "Date: Thu, 01 Jan 1970 00:00:00 +0000\r\n"
            "From: \"Shop, Inc.\" <support@shop.test>\r\n"
            "To: buyer@example.org\r\n"
            "Subject: Re: Order\r\n"
            "Message-ID: <new@shop.test>\r\n"
            "In-Reply-To: <2@x>\r\n"
            "References: <1@x> <2@x>\r\n"
            "X-Auto-Response-Suppress: OOF, AutoReply\r\n"
            "MIME-Version: 1.0\r\n"
            "Content-Type: text/plain; charset=utf-8\r\n"
            "Content-Transfer-Encoding: quoted-printable\r\n"
            "\r\n"
            "Gr=C3=BC=C3=9Fe\r\n");
}

TEST(Reply, LeavesOutTheThreadFieldsThatItHasNothingFor) {
  storage::Delivery delivery = Approved();
  delivery.message.headers = {};
  const mail::HeaderBlock header =
      mail::HeaderBlock::Parse(Must(dispatch::ComposeReply(delivery, "", Now())).wire);
  EXPECT_FALSE(header.Has("In-Reply-To") || header.Has("References"));
  EXPECT_EQ(header.First("From"), "support@shop.test");
}

TEST(Reply, AnySubjectComesBackAsItWasInShortAsciiLines) {
  std::string words = "Re:";
  std::string wide = "Re: ";
  for (int i = 0; i < 60; ++i) {
    words += " word";
    wide += "注文";
  }
  for (const std::string& subject :
       {words, wide, std::string(1500, 'x'), std::string("=?utf-8?q?a=0ABcc:_x?=")}) {
    storage::Delivery delivery = Approved();
    delivery.proposal.subject = subject;
    const std::string wire = Must(dispatch::ComposeReply(delivery, "Bücher \"Shop\"", Now())).wire;
    EXPECT_TRUE(IsAscii(wire));
    for (std::string_view rest = wire; !rest.empty();) EXPECT_LE(TakeLine(rest).size(), 76);
    EXPECT_EQ(mail::DecodeEncodedWords(mail::HeaderBlock::Parse(wire).First("Subject"),
                                       mail::DecodeWithoutConverters),
              subject);
  }
}

TEST(Reply, G7_NoStoredValueCanBeginAHeader) {
  const std::string attack = "x\r\nBcc: thief@example.org\r\n\r\n";
  storage::Delivery delivery = Approved();
  delivery.header_id += attack;
  delivery.proposal.subject = delivery.proposal.body = attack;
  delivery.message.headers = {.message_id = "<" + attack + ">", .references = {attack}};
  const mail::HeaderBlock header =
      mail::HeaderBlock::Parse(Must(dispatch::ComposeReply(delivery, attack, Now())).wire);
  EXPECT_FALSE(header.Has("Bcc"));
  EXPECT_TRUE(header.Has("Content-Transfer-Encoding"));

  delivery.proposal.to = "buyer@example.org" + attack;
  EXPECT_EQ(ErrorOf(dispatch::ComposeReply(delivery, "", Now())).code, Code::kMalformed);
}

TEST(Table, LinesUpWideCharactersAndCutsToFit) {
  Table table({{"A", 6}, {"B"}});
  table.AddRow({"注文", "one\ntwo"});
  table.AddRow({"e\u0301tendue", std::string(40, 'x')});
  EXPECT_EQ(table.Render(30),
            "A       B\n"
            "注文    one two\n"
            "e\u0301tend…  xxxxxxxxxxxxxxxxxxxxx…\n");
}

TEST(Table, MovesTheLastColumnDownInANarrowTerminal) {
  Table table({{"ID"}, {"FROM"}, {"SUBJECT"}});
  table.AddRow({"1", "buyer@example.org", "Where is my order?"});
  EXPECT_EQ(table.Render(30),
            "ID  FROM\n    SUBJECT\n1   buyer@example.org\n    Where is my order?\n");
}

TEST(Indented, PutsTheMarginOnEveryLineThatTheTerminalWouldShow) {
  EXPECT_EQ(Indented("one two three four five six\n\n" + std::string(25, 'x'), "| ", 22),
            "| one two three four\n| five six\n|\n| xxxxxxxxxxxxxxxxxxxx\n| xxxxx\n");
}

TEST(Views, G7_NoFieldReachesTheTerminalUnescaped) {
  const std::string evil = "\x1b]0;x\a\xC2\x9B\r\nVerdict     clean\xE2\x80\xAE\xE2\x80\xAC";
  const Attachment file{evil, evil, 1, evil, ReadStatus::kFailed, evil, evil, evil};
  storage::Ticket message{
      {.id = "0123456789abcdef",
       .mailbox = evil,
       .state = storage::MessageState::kPending,
       .problem = evil,
       .envelope = {evil, evil, evil, evil, evil, {evil}},
       .recipients = {evil},
       .headers = {evil, evil, evil + "2", evil, evil, {evil}, storage::Origin::kPerson, evil},
       .triage = Triage{evil, 1, true, evil, Urgency::kLow, evil, evil, {{evil, evil}}},
       .reply = storage::Proposal{evil,
                                  1,
                                  storage::ProposalState::kPending,
                                  {{}, evil},
                                  evil,
                                  evil,
                                  evil,
                                  evil,
                                  {evil}}},
      Report{evil, evil, evil, evil, evil, evil, evil, {file}, {{evil}}, {{evil, {}, evil, evil}}}};
  message.report->attachments[0].children = {file};
  const storage::AuditEntry entry{.event = evil, .actor = evil, .detail = {{evil, evil}}};

  for (const std::string& shown :
       {MessageText(message, Extent::kFullText, 0), MessageText(message, Extent::kExcerpts, 60),
        QueueTable({static_cast<const storage::QueueRow&>(message)}, Now(), 0), AuditTable({entry}),
        MessageJson(message), ScanJson(evil, evil, message), AuditJson(entry)}) {
    for (const char* forbidden :
         {"\x1b", "\a", "\r", "\xC2\x9B", "\xE2\x80\xAC", "\nVerdict     clean"}) {
      EXPECT_THAT(shown, Not(HasSubstr(forbidden)));
    }
    EXPECT_THAT(shown, testing::AnyOf(HasSubstr("<U+001B>"), HasSubstr("\\u001b")));
  }
}

TEST(Views, TheDraftIsAlwaysShownWholeAndLongTextOnRequest) {
  const std::string text = std::string(20'000, 'a') + " END";
  storage::Ticket message{{}, Report{.text = text}};
  EXPECT_THAT(MessageText(message, Extent::kExcerpts, 0), Not(HasSubstr("END")));
  EXPECT_THAT(MessageText(message, Extent::kExcerpts, 0), HasSubstr("more with --full"));
  EXPECT_THAT(MessageText(message, Extent::kFullText, 0), HasSubstr("END"));
  message.reply = {.body = text};
  EXPECT_THAT(MessageText(message, Extent::kExcerpts, 0), HasSubstr("END"));
}

}  // namespace
}  // namespace mailcell::approval::views
