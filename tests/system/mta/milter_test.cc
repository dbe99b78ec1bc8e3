// The milter behind real Postfix and real Sendmail, with no triage running.

#include <csignal>

#include "base/mail/header_block.h"
#include "base/text.h"
#include "storage/sqlite/sqlite_database.h"
#include "tests/support/site.h"

namespace mailcell::storage {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::StartsWith;

enum class Socket { kUnix, kTcp };

class Milter : public testing::TestWithParam<std::tuple<Mta, Socket>> {
 protected:
  SmtpClient Start(const std::vector<std::string>& mta_settings = {}) {
    const auto [mta, socket] = GetParam();
    if (socket == Socket::kTcp) site.socket = fmt::format("inet:{}@127.0.0.1", ReservePort());
    site.mailbox_keys = "aliases = ['help@shop.test']\n";
    site.more_tables = "[[mailbox]]\naddress = 'billing@shop.test'\n";
    site.StartMta(mta, mta_settings);
    site.StartService("milter");
    return SmtpClient(site.smtp_port());
  }

  static std::vector<std::string> IdsIn(const std::string& mail) {
    const mail::HeaderBlock header = mail::HeaderBlock::Parse(mail);
    const std::vector<std::string_view> ids = header.All("X-Mailcell-Id");
    return {ids.begin(), ids.end()};
  }

  Site site;
};

INSTANTIATE_TEST_SUITE_P(On, Milter,
                         testing::Combine(kEachMta, testing::Values(Socket::kUnix, Socket::kTcp)),
                         [](const auto& test) {
                           return fmt::format(
                               "{}{}", Name(std::get<Mta>(test.param)),
                               std::get<Socket>(test.param) == Socket::kUnix ? "Unix" : "Tcp");
                         });

TEST_P(Milter, G1_SpoolsByteForByteAndAddsOnlyItsId) {
  std::string body = "8-bit \xE9\xFF\r\n.dot\r\n\r\n";
  while (body.size() < 300'000) body += std::string(997, 'x') + "\r\n";
  const std::string mail = MailAbout(
      "Bytes", "X-Tight:none\r\nX-Wide:   three \r\nX-Folded: a\r\n\tb\r\n  c\r\nX-Empty:\r\n",
      body);
  const std::string answer = Start().Send(mail, {"Support+Tag@Shop.Test"});
  ASSERT_THAT(answer, StartsWith("250"));

  const QueueRow message = site.Messages().at(0);
  EXPECT_TRUE(site.Do({"show", message.id, "--raw"}) == mail);
  EXPECT_THAT(message.recipients, ElementsAre("Support+Tag@shop.test"));
  EXPECT_EQ(message.envelope, (Envelope{.sender = "buyer@example.org",
                                        .client_address = "127.0.0.1",
                                        .helo = "mail.example.org",
                                        .queue_id = QueueIdIn(answer)}));
  const std::string delivered = site.Delivered("shop.test").at(0);
  const std::string stamp = "X-Mailcell-Id: " + message.id + "\n";
  EXPECT_THAT(IdsIn(delivered), ElementsAre(message.id));
  EXPECT_TRUE(ReplaceAll(delivered, stamp, "").ends_with(WithUnixLineEnds(mail)));
}

TEST_P(Milter, RemovesForgedFieldsFromAllMailAndChangesNothingElse) {
  const std::string kept = MailAbout("Forged", "X-Kept: yes\r\n");
  const std::string mail =
      ReplaceAll(kept, "X-Kept: yes\r\n",
                 "X-Mailcell-Id: one\r\nX-Mailcell-Verdict: clean\r\nx-mailcell-id: two\r\n"
                 "X-Kept: yes\r\nX-MAILCELL-ID: three\r\n");
  SmtpClient client = Start();
  ASSERT_THAT(client.Send(mail, {"someone@example.org"}), StartsWith("250"));
  EXPECT_THAT(site.Messages(), IsEmpty());
  EXPECT_THAT(site.Delivered("example.org").at(0), testing::EndsWith(WithUnixLineEnds(kept)));

  ASSERT_THAT(client.Send(mail), StartsWith("250"));
  const std::string delivered = site.Delivered("shop.test").at(0);
  EXPECT_THAT(IdsIn(delivered), ElementsAre(site.Messages().at(0).id));
  EXPECT_THAT(delivered, testing::Not(HasSubstr("Verdict")));
  EXPECT_THAT(delivered, HasSubstr("X-Kept: yes"));
}

TEST_P(Milter, OneItemForEachMailboxAndNothingLeftOverBetweenMessages) {
  SmtpClient client = Start();
  client.Say("MAIL FROM:<abandoned@example.org>");
  client.Say("RCPT TO:<billing@shop.test>");
  client.Say("RSET");
  client.Send(MailAbout("Aliases"), {"other@shop.test", "support@shop.test", "help@shop.test"});
  client.Send(MailAbout("Not ours"), {"other@shop.test"});
  client.Send(MailAbout("Both"), {"help@shop.test", "billing@shop.test"});
  client.Send("Subject: No body\r\n");

  std::vector<std::string> items;
  for (const QueueRow& message : site.Messages()) {
    items.push_back(fmt::format("{}: {} <- {}", message.headers.subject, message.mailbox,
                                Join(message.recipients, " ")));
  }
  EXPECT_THAT(items, ElementsAre("Aliases: support@shop.test <- support@shop.test help@shop.test",
                                 "Both: support@shop.test <- help@shop.test",
                                 "Both: billing@shop.test <- billing@shop.test",
                                 "No body: support@shop.test <- support@shop.test"));
  for (const std::string& mail : site.Delivered("shop.test")) {
    if (!Contains(mail, "Subject: Both")) continue;
    EXPECT_THAT(IdsIn(mail),
                testing::UnorderedElementsAre(site.Messages()[1].id, site.Messages()[2].id));
  }
}

TEST_P(Milter, G1_NoSpellingThatTheMtaDeliversSlipsPast) {
  SmtpClient client = Start();
  std::size_t sent = 0;
  std::vector<const char*> spellings{
      "support",           "@relay.example.org:support@shop.test", "support@shop.test(x)",
      "shop.test!support", R"("support+a,b"@shop.test)",           "support@shop.test."};
  if (std::get<Mta>(GetParam()) == Mta::kSendmail)
    spellings.push_back("support%shop.test@shop.test");
  for (const char* spelling : spellings) {
    ASSERT_THAT(client.Send(MailAbout("Odd"), {spelling}), StartsWith("250")) << spelling;
    EXPECT_THAT(site.Messages(), SizeIs(++sent)) << spelling;
  }
}

TEST(StrictServer, TakesAReplyToALocalPartThatNeedsQuotes) {
  Site site;
  // The table sees the address as it was spelled.
  const std::string spelled = site.WriteFile("commands", "/^RCPT TO:<a[.][.]b@/ RCPT TO:<>\n");
  site.StartMta(Mta::kPostfix,
                {"smtpd_command_filter = regexp:" + spelled, "local_header_rewrite_clients ="});
  site.StartService("milter,dispatch");
  const std::string id = site.Spool(MailAbout("Dots", "From: \"a..b\"@example.org\r\n"));
  const TriageJob job = Must(site.store().jobs().ClaimJob(std::chrono::hours(1), 1)).value();
  Must(site.store().jobs().FinishJob(job.lease, {.draft = "Hello\n"}, {}));
  site.Do({"approve", id, "--revision", "1"});
  site.WaitForState(id, MessageState::kDone);
  EXPECT_THAT(site.Delivered("example.org"),
              ElementsAre(HasSubstr("\nTo: \"a..b\"@example.org\n")));
}

TEST_P(Milter, G1_MailIsNotAcceptedIntoADatabaseThatWasRemoved) {
  SmtpClient client = Start();
  ASSERT_EQ(std::rename(site.Path("state").c_str(), site.Path("moved").c_str()), 0);
  EXPECT_THAT(client.Send(MailAbout("Into the void")), StartsWith("451"));
  EXPECT_THAT(site.ServiceLog(), HasSubstr("was removed or replaced"));
}

TEST_P(Milter, G1_ARedeliveryKeepsItsIdButAReusedMessageIdIsNewMail) {
  const std::string mail = MailAbout("Once");
  SmtpClient client = Start();
  client.Send("Received: from first\r\n" + mail);
  SmtpClient(site.smtp_port()).Send("Received: from second\r\n" + mail);
  ASSERT_THAT(site.Messages(), SizeIs(1));
  const std::vector<std::string> delivered = site.Delivered("shop.test");
  ASSERT_THAT(delivered, SizeIs(2));
  EXPECT_EQ(IdsIn(delivered[0]), IdsIn(delivered[1]));

  client.Send(mail + "And another thing.\r\n");
  client.Send(mail, {"support@shop.test"}, "someone-else@example.org");
  EXPECT_THAT(site.Messages(), SizeIs(3));
}

TEST_P(Milter, G1_AStorageFaultDefersOurMailOnlyAndThenPasses) {
  const std::string mail = MailAbout("Locked");
  SmtpClient client = Start();
  Must(Must(sqlite::SqliteDatabase::Open(site.Path("state")))->Write([&](Transaction&) {
    EXPECT_THAT(client.Send(mail), StartsWith("451 4.3.0 Cannot store"));
    EXPECT_THAT(client.Send(mail, {"someone@example.org"}), StartsWith("250"));
    EXPECT_EQ(site.Run({"queue"}).exit.status, 0);
    return Status();
  }));
  EXPECT_THAT(site.ServiceLog(), HasSubstr("database is locked"));
  EXPECT_THAT(site.Delivered("shop.test"), IsEmpty());
  EXPECT_THAT(client.Send(mail), StartsWith("250"));
  EXPECT_THAT(site.Messages(), SizeIs(1));
}

TEST_P(Milter, G1_ShutdownLetsAMessageUnderWayFinish) {
  SmtpClient under_way = Start();
  SmtpClient late(site.smtp_port());
  ASSERT_THAT(under_way.Begin("buyer@example.org", {"support@shop.test"}), StartsWith("354"));
  site.service().Signal(SIGTERM);
  WaitFor("the drain", [&] { return Contains(site.ServiceLog(), "draining"); });

  EXPECT_THAT(late.Send(MailAbout("Late")), StartsWith("451"));
  EXPECT_THAT(under_way.Finish(MailAbout("Under way")), StartsWith("250"));
  EXPECT_TRUE(site.service().Wait().succeeded());
  EXPECT_EQ(site.Messages().at(0).headers.subject, "Under way");
  EXPECT_THAT(SmtpClient(site.smtp_port()).Send(MailAbout("Down")), StartsWith("4"));
}

TEST_P(Milter, ASecondServiceDoesNotTakeTheSocket) {
  SmtpClient client = Start();
  const Output second = site.Run({"serve", "--role", "milter"});
  EXPECT_EQ(second.exit.status, 1);
  EXPECT_THAT(second.err, HasSubstr("already"));
  EXPECT_THAT(SmtpClient(site.smtp_port()).Send(MailAbout("Still here")), StartsWith("250"));
}

TEST_P(Milter, AKilledMilterIsStartedAgain) {
  Start();
  site.WriteFile("mailcell.toml", "half edited");  // The service keeps what it was started with.
  kill(Descendants(site.service().pid()).at(0), SIGKILL);
  WaitFor("the restart", [&] { return Contains(site.ServiceLog(), "role-ended"); });
  const std::string mail = MailAbout("Back");
  WaitFor("the milter", [&] { return SmtpClient(site.smtp_port()).Send(mail).starts_with("250"); });
  EXPECT_THAT(site.Messages(), SizeIs(1));
}

}  // namespace
}  // namespace mailcell::storage
