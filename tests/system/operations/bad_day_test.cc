// Floods and outages behind each real MTA, and catching up afterwards.

#include <csignal>

#include "tests/support/mail.h"

namespace mailcell::storage {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::StartsWith;

class BadDay : public testing::TestWithParam<Mta> {
 protected:
  void Start() {
    site.more_tables += "[spool]\nmessages = 10\n";
    site.StartMta(GetParam());
    site.StartService("milter");
  }

  std::string Send(const std::string& mail, const std::string& sender = "buyer@example.org",
                   const std::string& to = "support@shop.test") const {
    return SmtpClient(site.smtp_port()).Send(mail, {to}, sender);
  }

  Site site;
};

INSTANTIATE_TEST_SUITE_P(With, BadDay, kEachMta, NameOfMta);

TEST_P(BadDay, G1_AFloodIsDeferredAtItsShareAndOthersStillGetIn) {
  Start();
  for (int i = 0; i < 2; ++i)
    ASSERT_THAT(Send(MailAbout("Flood"), "flood@example.org"), StartsWith("250"));
  EXPECT_THAT(Send(MailAbout("Flood"), "flood@example.org"), StartsWith("451"));
  EXPECT_THAT(Send(MailAbout("Order")), StartsWith("250"));
  EXPECT_THAT(Send(MailAbout("Not ours"), "flood@example.org", "other@example.org"),
              StartsWith("250"));
  EXPECT_THAT(site.Messages(), SizeIs(3));
  EXPECT_THAT(site.ServiceLog(), HasSubstr("this sender's share of the spool is full"));
}

TEST_P(BadDay, G1_MailPassesWhileFullOrDownAndCatchingUpAddsEachOnce) {
  site.milter_keys = "when_down = 'accept'\n";
  Start();
  // The MTA adds fields to the second after we have seen it.
  ASSERT_THAT(Send(MailAbout("Stored")), StartsWith("250"));
  ASSERT_THAT(Send("From: buyer@example.org\r\nSubject: Bare\r\n\r\nFrom me\r\n"),
              StartsWith("250"));
  const std::string stamp = "X-Mailcell-Id: " + site.Messages().at(0).id + "\r\n";
  ASSERT_THAT(Send(MailAbout("Full", stamp)), StartsWith("250"));
  EXPECT_THAT(site.ServiceLog(), HasSubstr("passed queue_id="));
  WaitFor("the alert", [&] { return Contains(site.Do({"status"}), "1 let pass"); });
  site.StopService(SIGTERM);
  ASSERT_THAT(Send(MailAbout("Down", stamp)), StartsWith("250"));
  ASSERT_THAT(Send(MailAbout("Not ours"), "buyer@example.org", "other@example.org"),
              StartsWith("250"));
  ASSERT_THAT(site.Messages(), SizeIs(2));
  ASSERT_THAT(site.Delivered("shop.test"), SizeIs(4));
  for (const std::string& mail : site.Delivered("shop.test")) {
    if (!Contains(mail, "Subject: Full")) continue;
    EXPECT_THAT(FieldsIn(mail, "X-Mailcell-Id"), IsEmpty());
  }

  const std::string maildir = site.Maildir("shop.test");
  Must(ReplaceFile(maildir + "/new/old", "Received: by mx; Mon, 2 Mar 2020 09:00:00 +0000\n" +
                                             MailAbout("Before our time")));
  const std::vector<std::string> catch_up{"import", "--spool-only", "--since", "1d", maildir};
  EXPECT_EQ(site.Do(catch_up), "2 imported, 2 already there, 0 refused, 1 older or not received\n");
  EXPECT_THAT(site.Do(catch_up), StartsWith("0 imported, 4 already there"));
  std::vector<std::string> subjects;
  for (const QueueRow& message : site.Messages()) subjects.push_back(message.headers.subject);
  EXPECT_THAT(subjects, testing::UnorderedElementsAre("Stored", "Bare", "Full", "Down"));
}

TEST_P(BadDay, AFullSpoolDoesNotOpenAGateThatFailsClosed) {
  site.milter_keys = "when_down = 'accept'\n";
  site.mailbox_keys = "[mailbox.gate]\ndeadline = '1s'\non_deadline = 'quarantine'\n";
  Start();
  for (int i = 0; i < 2; ++i) ASSERT_THAT(Send(MailAbout("Filler")), StartsWith("250"));
  EXPECT_THAT(Send(DangerousMail()), StartsWith("451"));
  EXPECT_THAT(site.Held(), SizeIs(2));
  EXPECT_THAT(site.Delivered("shop.test"), IsEmpty());
}

}  // namespace
}  // namespace mailcell::storage
