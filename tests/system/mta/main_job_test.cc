// The whole path, on real Postfix, real Sendmail and real cells.

#include <unistd.h>

#include <csignal>
#include <set>

#include "base/host/accounts.h"
#include "base/mail/encoded_words.h"
#include "base/mail/header_block.h"
#include "base/mail/transfer_encoding.h"
#include "base/text.h"
#include "tests/support/documents.h"
#include "tests/support/site.h"

namespace mailcell::storage {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::StartsWith;

class MainJob : public testing::TestWithParam<Mta> {
 protected:
  void Start() {
    site.StartMta(GetParam());
    site.StartService();
  }
  void Send(std::string_view mail, const std::string& sender = "buyer@example.org") {
    ASSERT_THAT(SmtpClient(site.smtp_port()).Send(mail, {"support@shop.test"}, sender),
                StartsWith("250"));
  }
  void ApproveAndSend(const QueueRow& message) {
    site.Do({"approve", message.id.substr(0, 8), "--revision", std::to_string(message.revision),
             "--seen-newer", message.newer_id});
    site.WaitForState(message.id, MessageState::kDone);
  }

  Site site;
};

INSTANTIATE_TEST_SUITE_P(On, MainJob, kEachMta, NameOfMta);

TEST_P(MainJob, G3_TwentyMailsAreQueuedFromTwentyCells) {
  Start();
  SmtpClient client(site.smtp_port());
  for (int order = 50000; order < 50020; ++order) {
    const std::string body = fmt::format("My order {} has not arrived. Where is it?\r\n", order);
    ASSERT_THAT(client.Send(MailAbout("Delivery", "", body)), StartsWith("250"));
  }
  std::set<std::string> cells;
  int order = 50000;
  for (const QueueRow& message : site.WaitForQueue(20)) {
    cells.insert(message.cell.value().id);
    EXPECT_EQ(message.triage.value().category, "order_status");
    EXPECT_THAT(message.reply.value().body, HasSubstr(std::to_string(order++)));
  }
  EXPECT_THAT(cells, SizeIs(20));
  EXPECT_THAT(Split(site.Do({"queue", "--json"}), '\n'), SizeIs(20));
  EXPECT_THAT(site.Delivered("shop.test"), SizeIs(20));
}

TEST_P(MainJob, G8_OnlyTheApprovedReplyIsSentAndExactlyOnce) {
  site.mailbox_keys = "name = 'Bücher Shop'\n";
  Start();
  Send(MailAbout("=?utf-8?q?R=C3=BCckgabe_=E2=82=AC?=",
                 "References: <root@example.org>\r\nReply-To: thief@example.org\r\n"));
  Send(MailAbout("Left alone"));
  Send(MailAbout("Rejected"));
  const std::vector<QueueRow> queue = site.WaitForQueue(3);
  const std::string& id = queue[0].id;
  site.Do({"reject", queue[2].id, "--reason", "not ours"});
  const std::string text = "Grüße\n.\n" + std::string(2000, 'x') + "\n";
  site.Do({"edit", id, "--file", site.WriteFile("reply.txt", text)});
  EXPECT_EQ(site.Run({"approve", id, "--revision", "1"}).exit.status, 1);

  // A stop waits for whatever the dispatcher has begun.
  EXPECT_TRUE(site.StopService(SIGTERM).succeeded());
  EXPECT_THAT(site.Delivered("example.org"), IsEmpty());
  site.StartService();
  ApproveAndSend(Must(site.store().queue().Get(id)));
  EXPECT_EQ(site.Run({"approve", id, "--revision", "2"}).exit.status, 1);
  EXPECT_EQ(site.Run({"retry", id, "--send-again"}).exit.status, 1);
  site.StopService(SIGKILL);
  site.StartService();
  site.StopService(SIGTERM);

  const std::vector<std::string> replies = site.Delivered("example.org");
  ASSERT_THAT(replies, SizeIs(1));
  const mail::HeaderBlock header = mail::HeaderBlock::Parse(replies[0]);
  const auto decoded = [&](const char* name) {
    return mail::DecodeEncodedWords(header.First(name), mail::DecodeWithoutConverters);
  };
  EXPECT_EQ(header.First("Delivered-To"), "buyer@example.org");
  EXPECT_EQ(decoded("From"), "Bücher Shop <support@shop.test>");
  EXPECT_EQ(decoded("Subject"), "Re: Rückgabe €");
  EXPECT_EQ(header.First("In-Reply-To"), queue[0].headers.message_id);
  EXPECT_EQ(header.First("References"), "<root@example.org> " + queue[0].headers.message_id);
  EXPECT_EQ(mail::DecodeHexEscapes(ReplaceAll(replies[0].substr(header.size()), "=\n", ""), '='),
            text);
  EXPECT_THAT(Must(site.store().queue().Get(id)).reply->approved_by(),
              HasSubstr(host::UserName(getuid())));
  EXPECT_THAT(site.Do({"audit", "--verify"}), HasSubstr("intact"));
}

TEST_P(MainJob, AttachmentsAreReadInTheCell) {
  Start();
  const std::string zip = MakeZip({{"inner.docx", MakeDocx("The handle is cracked")}});
  Send(MakeMailWithAttachments({{"receipt.pdf", MakePdf("Order number: 51730\nTotal: EUR 42.00")},
                                {"items.xlsx", MakeXlsx({{"blanket", "grey"}})},
                                {"more.zip", zip}},
                               {.subject = "Refund", .body = "Please give me my money back."}));
  const Ticket message = Must(site.store().queue().Get(site.WaitForQueue(1)[0].id));
  const std::vector<Attachment>& files = message.report.value().attachments;
  ASSERT_THAT(files, SizeIs(3));
  EXPECT_THAT(files[0].text, HasSubstr("Total: EUR 42.00"));
  EXPECT_THAT(files[1].text, HasSubstr("blanket"));
  EXPECT_THAT(files[2].children.at(0).text, HasSubstr("The handle is cracked"));
  EXPECT_EQ(message.verdict, Verdict::kClean);
  EXPECT_EQ(message.triage.value().category, "refund");
  EXPECT_EQ(message.triage->fields.at("amount"), "EUR 42.00");
  EXPECT_THAT(message.reply.value().body, HasSubstr("51730"));
}

TEST_P(MainJob, G6_AContactFormIsAnsweredToTheCustomerWhicheverWayItIsSent) {
  site.mailbox_keys = "contact_forms = ['www-data@shop.test']\n";
  site.reply_keys = fmt::format("sendmail = '{}/sendmail'\n", ToLower(Name(GetParam())));
  Start();
  Send(MailAbout("Form", "From: www-data@shop.test\r\nReply-To: one@example.org\r\n"),
       "www-data@shop.test");
  // As PHP's mail() does it: LF line ends, no Date or Message-ID, and a bare user name.
  const std::string form =
      "To: support\nFrom: www-data\nReply-To: two@example.org\nSubject: Form\n\n"
      "I cannot log in to my account.\n";
  ASSERT_TRUE(Must(RunCommand({.argv = {site.Sendmail(), "-t", "-i", "-fwww-data"}}, form,
                              std::chrono::minutes(1)))
                  .exit.succeeded());

  std::vector<std::string> answered;
  for (const QueueRow& message : site.WaitForQueue(2)) ApproveAndSend(message);
  for (const std::string& reply : site.Delivered("example.org")) {
    answered.emplace_back(mail::HeaderBlock::Parse(reply).First("Delivered-To"));
  }
  EXPECT_THAT(answered, testing::UnorderedElementsAre("one@example.org", "two@example.org"));
}

TEST_P(MainJob, AutomaticMailIsQueuedWithoutADraft) {
  Start();
  Send(MailAbout("Undelivered", "From: MAILER-DAEMON@example.org\r\n"), "");
  Send(MailAbout("Away", "Auto-Submitted: auto-replied\r\n"));
  Send(MailAbout("News", "List-Id: <news.example.org>\r\n"));
  for (const QueueRow& message : site.WaitForQueue(3)) EXPECT_FALSE(message.reply);
  const std::string table = site.Do({"queue"});
  for (const char* kind : {"(bounce)", "(auto_reply)", "(list)"})
    EXPECT_THAT(table, HasSubstr(kind));
}

TEST_P(MainJob, OurOwnReplyComingBackGetsNoDraft) {
  // The reply comes from an address that only the catch-all covers, so only its id shows whose it
  // is.
  site.more_tables = "[[mailbox]]\naddress = '@shop.test'\n";
  Start();
  SmtpClient(site.smtp_port())
      .Send(MailAbout("Question", "From: colleague@shop.test\r\n"), {"sales@shop.test"});
  const QueueRow question = site.WaitForQueue(1)[0];
  EXPECT_EQ(question.reply.value().from, "sales@shop.test");
  ApproveAndSend(question);

  const Ticket echo = site.WaitForState(site.Messages().at(1).id, MessageState::kPending);
  EXPECT_EQ(echo.headers.origin, Origin::kOwn);
  EXPECT_FALSE(echo.reply);
}

TEST(Templates, AnEditedOneTakesEffectAndAFaultyOneHoldsMailBack) {
  Site site;
  site.mailbox_keys = "templates = 'templates'\nsignature = 'The Shop'\n";
  site.more_tables = "[triage]\nattempts = 1\nretry_delay = '10ms'\n";
  site.WriteFile("templates/order_status.txt", "First\n");
  site.StartService("triage");
  site.WriteFile("templates/order_status.txt", "{{#order}}Order {{order}} is on its way.");
  const std::string id = site.Spool(MailAbout("Where is my order?"));
  WaitFor("the fault to be shown",
          [&] { return Contains(site.Do({"queue"}), "order_status.txt"); });

  site.WriteFile("templates/order_status.txt", "Order {{order|?}}.\r\n{{signature}}\r\n");
  EXPECT_EQ(site.WaitForState(id, MessageState::kPending).reply.value().body,
            "Order 48221.\nThe Shop\n");
}

}  // namespace
}  // namespace mailcell::storage
