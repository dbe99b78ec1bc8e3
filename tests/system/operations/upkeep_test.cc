// backup, restore and purge, as an operator runs them on a live site.

#include <atomic>
#include <csignal>
#include <future>

#include "tests/support/mail.h"
#include "tests/support/queue_fixture.h"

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
  std::atomic<bool> purged = false;
  auto traffic = std::async(std::launch::async, [&] {
    for (int i = 0; i < 200 && !purged; ++i) {
      EXPECT_THAT(SmtpClient(site.smtp_port()).Send(MailAbout("Meanwhile")), StartsWith("250"));
    }
  });
  const Output purge = site.Run({"purge", "--sender", "ZQXJKV+shop@example.org"});
  purged = true;
  traffic.get();
  EXPECT_TRUE(purge.exit.succeeded()) << purge.err;
  EXPECT_EQ(purge.out, "1 message erased\n");
  EXPECT_FALSE(on_disk());
  EXPECT_THAT(site.Do({"audit", "--verify"}), HasSubstr("intact"));
  EXPECT_THAT(site.Do({"import", "--spool-only", site.Maildir("shop.test")}),
              StartsWith("0 imported"));
  site.WaitForState(site.Spool(MailAbout("Still here")), MessageState::kPending);
}

TEST_F(QueueTest, G9_PurgeNamesTheKnowledgeThatCameFromTheSender) {
  const std::string entry =
      Must(store().queue().Promote({.person = "ann"}, Add(), "Why?", "So.")).id;
  Add({.from = "other@example.org"});
  EXPECT_THAT(site.Do({"purge", "--sender", "other@example.org", "--json"}),
              HasSubstr(R"("knowledge":[])"));
  EXPECT_THAT(site.Run({"purge", "--sender", "buyer+shop@example.org"}).err,
              HasSubstr("removes it: " + entry));
}

TEST(Upkeep, PurgeReachesTheQueuesThatWereSetAsideOrSaysThatItCannot) {
  Site site;
  const auto spool = [&](const std::string& name) {
    return site.Spool(MailAbout("Order", fmt::format("From: {}@example.org\r\n", name)),
                      name + "@example.org");
  };
  const auto on_disk = [&](std::string_view word) {
    return Contains(EverythingIn(site.storage), word);
  };
  const std::string in_both = spool("qxboth");
  site.Do({"backup", site.Path("backup.db")});
  const std::string lost = spool("qxlost+shop");
  const std::string by_id = spool("qxbyid");
  spool("qxkept");
  site.CloseStore();
  site.Do({"restore", "--replace", site.Path("backup.db")});

  EXPECT_THAT(site.Run({"purge", "--sender", "qxlost@example.org", "--dry-run"}).err,
              testing::ContainsRegex("1 message would be erased in .*/replaced-.*: " + lost));
  ASSERT_TRUE(on_disk("qxlost"));
  EXPECT_THAT(site.Do({"purge", "--sender", "qxlost@example.org"}),
              testing::MatchesRegex("0 messages erased\n1 message erased in .*/replaced-.*\n"));
  site.Do({"purge", in_both, by_id.substr(0, 8)});
  for (const char* word : {"qxlost", "qxboth", "qxbyid"}) EXPECT_FALSE(on_disk(word)) << word;
  EXPECT_TRUE(on_disk("qxkept"));

  Must(MakeDirectories(site.Path("state/replaced-0")));
  site.WriteFile("state/replaced-0/mailcell.db",
                 Must(ReadFile(site.Path("backup.db"))).replace(4096, 9, "qxdamaged"));
  EXPECT_FALSE(site.Run({"purge", "--sender", "qxkept@example.org", "--dry-run"}).exit.succeeded());
  const Output failed = site.Run({"purge", "--sender", "qxkept@example.org"});
  EXPECT_EQ(failed.exit.status, 1);
  EXPECT_THAT(failed.err, HasSubstr("cannot erase in " + site.Path("state/replaced-0")));
  EXPECT_FALSE(on_disk("qxkept"));
}

}  // namespace
}  // namespace mailcell::storage
