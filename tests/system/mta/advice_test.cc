// An operator does what `init` prints, and mail arrives.

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>

#include "tests/system/mta/following.h"

namespace mailcell {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::SizeIs;
using testing::StartsWith;

class Joining : public testing::Test {
 protected:
  std::string Init() {
    std::vector<std::string> argv = site.WithMta();
    argv.insert(argv.end(), {kProgram, "--config", site.Path("mailcell.toml"), "init", "--user",
                             "nobody", "--mailbox", "support@shop.test", "--socket", site.socket});
    return Must(OutputOf({.argv = argv}));
  }

  Process ServeAsNobody() {
    // That user may not be able to read the build.
    std::filesystem::copy_file(kProgram, site.Path("mailcell"));
    const Fd log = Must(OpenFile(site.Path("serve.log"), O_WRONLY | O_CREAT, 0600));
    Process service =
        Must(Process::Start({.argv = {"setpriv", "--reuid=nobody", "--regid=nogroup",
                                      "--clear-groups", site.Path("mailcell"), "serve", "--role",
                                      "milter", "--config", site.Path("mailcell.toml")},
                             .fds = {-1, log.get(), log.get()},
                             .directory = "/"}));
    WaitFor("the service", [&] {
      if (service.WaitUntil(Deadline())) throw std::runtime_error("the service did not start");
      return Contains('\n' + site.ServiceLog(), "\nready\n");
    });
    return service;
  }

  std::string Send() { return SmtpClient(site.smtp_port()).Send(MailAbout("Joined")); }

  Site site;
};

class WhileDown : public Joining, public testing::WithParamInterface<Mta> {};
INSTANTIATE_TEST_SUITE_P(On, WhileDown, kEachMta, NameOfMta);

TEST_F(Joining, AChrootedPostfixReachesAnUnprivilegedServiceByInitsAdvice) {
  site.StartMta(Mta::kPostfix, {"smtpd_milters =", "non_smtpd_milters ="});
  ASSERT_EQ(rmdir(site.Path("postfix/queue/mailcell").c_str()), 0);
  FollowAdvice(site, Init());
  const Process service = ServeAsNobody();

  SmtpClient client(site.smtp_port());
  ASSERT_THAT(client.Begin("buyer@example.org", {"support@shop.test"}), StartsWith("354"));
  std::vector<std::string> jailed;
  const auto master = ParseInteger(Trim(Must(ReadFile(site.Path("postfix/queue/pid/master.pid")))));
  for (const int pid : Descendants(static_cast<int>(master.value()))) {
    std::error_code gone;
    if (std::filesystem::read_symlink(fmt::format("/proc/{}/root", pid), gone) ==
        site.Path("postfix/queue")) {
      jailed.emplace_back(Trim(ReadOrEmpty(fmt::format("/proc/{}/comm", pid))));
    }
  }
  EXPECT_THAT(jailed, testing::IsSupersetOf({"smtpd", "cleanup"}));
  EXPECT_THAT(client.Finish(MailAbout("By SMTP")), StartsWith("250"));
  Must(RunCommand({.argv = {site.Sendmail(), "-f", "a@example.org", "support@shop.test"}},
                  "Subject: By sendmail\n\nHello\n", std::chrono::minutes(1)));
  EXPECT_THAT(site.Delivered("shop.test"),
              testing::AllOf(SizeIs(2), testing::Each(HasSubstr("X-Mailcell-Id"))));
}

TEST_F(Joining, SendmailReachesAnUnprivilegedServiceByInitsAdvice) {
  site.StartMta(Mta::kSendmail);
  site.socket = "unix:" + site.Path("run/milter.sock");
  const std::string advice = Init();
  EXPECT_THAT(advice, Not(HasSubstr("postconf")));
  FollowAdvice(site, advice);
  const Process service = ServeAsNobody();
  const std::vector<std::string> lines = SendmailLinesIn(advice);
  ASSERT_THAT(lines, SizeIs(1));
  site.StopMta();
  site.StartMta(Mta::kSendmail, lines);
  EXPECT_THAT(Send(), StartsWith("250"));
  EXPECT_THAT(site.Delivered("shop.test").at(0), HasSubstr("X-Mailcell-Id"));
}

TEST_P(WhileDown, MailIsDeferredWhileWeAreDown) {
  site.StartMta(GetParam());
  EXPECT_THAT(Send(), StartsWith("4"));
}

TEST_P(WhileDown, MailPassesWhileWeAreDownIfThatIsConfigured) {
  site.milter_keys = "when_down = 'accept'";
  site.StartMta(GetParam());
  EXPECT_THAT(Send(), StartsWith("250"));
  EXPECT_THAT(site.Delivered("shop.test").at(0), Not(HasSubstr("X-Mailcell-Id")));
}

}  // namespace
}  // namespace mailcell
