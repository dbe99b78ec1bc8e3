// backup, restore and purge, as an operator runs them on a live site.

#include <csignal>
#include <future>

#include "tests/support/mail.h"

namespace mailcell::storage {
namespace {

using testing::HasSubstr;
using testing::SizeIs;
using testing::StartsWith;

TEST(Upkeep, G8_ABackupUnderTrafficRestoresAndSendsNothingAgain) {
  Site site;
  site.reply_keys += "retry_delay = '100ms'\n";  // The dispatcher may be up before the milter.
  site.StartPostfix();
  site.StartService("milter,triage");
  SmtpClient(site.smtp_port()).Send(MailAbout("Answered"));
  const std::string id = site.WaitForQueue(1).at(0).id;
  site.Do({"approve", id, "--revision", "1"});
  site.StopService(SIGTERM);
  site.StartService("milter");
  constexpr int kDuring = 30;
  auto traffic = std::async(std::launch::async, [&] {
    for (int i = 0; i < kDuring; ++i)
      EXPECT_THAT(SmtpClient(site.smtp_port()).Send(MailAbout("During")), StartsWith("250"));
  });
  site.Do({"backup", site.Path("backup.db")});
  traffic.get();
  SmtpClient(site.smtp_port()).Send(MailAbout("After"));
  EXPECT_THAT(site.Run({"restore", "--replace", site.Path("backup.db")}).err,
              HasSubstr("stop the service"));
  site.StopService(SIGTERM);
  site.StartService("milter,dispatch");
  site.WaitForState(id, MessageState::kDone);
  site.StopService(SIGTERM);

  site.CloseStore();
  EXPECT_THAT(site.Do({"restore", "--replace", site.Path("backup.db")}),
              HasSubstr("may have happened since: 1."));
  site.StartService("milter,dispatch");
  site.Do({"import", "--spool-only", "--since", "1h", site.Maildir("shop.test")});
  ASSERT_THAT(site.Messages(), SizeIs(kDuring + 2));
  // Once a later reply has gone, the dispatcher has had its chance to repeat the first.
  const TriageJob later = Must(site.store().jobs().ClaimJob(std::chrono::hours(1), 1)).value();
  Must(site.store().jobs().FinishJob(later.lease, {.draft = "Hello\n"}, {}));
  site.Do({"approve", later.message.id, "--revision", "1", "--seen-newer",
           Must(site.store().queue().Get(later.message.id)).newer_id});
  site.WaitForState(later.message.id, MessageState::kDone);
  EXPECT_THAT(site.Delivered("example.org"), SizeIs(2));
  site.Do({"confirm", id});
  site.Do({"audit", "--verify"});
}

TEST(Upkeep, PurgeErasesASenderFromTheFilesOfARunningService) {
  Site site;
  site.StartPostfix();
  site.StartService();
  const std::string theirs = "From: Zqxjkv <zqxjkv@example.org>\r\n";
  SmtpClient(site.smtp_port())
      .Send(MailAbout("Order", theirs, "Where is order 48221? Regards, Zqxjkv\r\n"),
            {"support@shop.test"}, "zqxjkv@example.org");
  SmtpClient(site.smtp_port()).Send(MailAbout("Someone else"));
  const std::string id = site.WaitForQueue(2).at(0).id;
  site.Do({"approve", id, "--revision", "1"});
  site.WaitForState(id, MessageState::kDone);
  const auto on_disk = [&] {
    return Must(RunCommand({.argv = {"grep", "-rqiF", "qxjkv", site.Path("state")}}, {},
                           std::chrono::minutes(1)))
        .exit.succeeded();
  };

  EXPECT_THAT(site.Do({"purge", "--sender", "ZQXJKV@example.org", "--dry-run"}),
              HasSubstr(id.substr(0, 8)));
  EXPECT_EQ(site.Run({"purge", "--sender", "@example.org"}).exit.status, 2);
  EXPECT_EQ(site.Run({"purge", "--sender", ""}).exit.status, 2);
  ASSERT_TRUE(on_disk());
  EXPECT_EQ(site.Do({"purge", "--sender", "ZQXJKV@example.org"}), "1 message erased\n");
  EXPECT_FALSE(on_disk());
  EXPECT_THAT(site.Do({"audit", "--verify"}), HasSubstr("intact"));
  EXPECT_THAT(site.Do({"import", "--spool-only", site.Maildir("shop.test")}),
              StartsWith("0 imported"));
  EXPECT_THAT(SmtpClient(site.smtp_port()).Send(MailAbout("Still here")), StartsWith("250"));
  site.WaitForQueue(2);
}

}  // namespace
}  // namespace mailcell::storage
