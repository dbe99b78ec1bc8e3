#include <fcntl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>

#include "base/host/liveness.h"
#include "base/text.h"
#include "milter/socket.h"
#include "tests/support/site.h"

namespace mailcell::host {
namespace {

using testing::HasSubstr;
using testing::Not;

// Runs the service as systemd would, and listens to what it reports.
class Supervised : public testing::Test {
 protected:
  Supervised() {
    sockaddr_un address{.sun_family = AF_UNIX};
    site.Path("notify").copy(address.sun_path, sizeof address.sun_path - 1);
    EXPECT_EQ(bind(notify_.get(), reinterpret_cast<sockaddr*>(&address), sizeof address), 0);
    site.socket = "unix:" + site.Path("run/milter.sock");
    site.more_tables = fmt::format("[web]\nlisten = '127.0.0.1:{}'\n", ReservePort());
  }

  // A role may be silent for half of `watchdog`. Given a terminal, it becomes the controlling one.
  void Start(std::chrono::microseconds watchdog = std::chrono::minutes(2), int terminal = -1) {
    site.WriteConfig();
    const Fd log = Must(OpenFile(site.Path("serve.log"), O_WRONLY | O_CREAT | O_APPEND, 0600));
    service.emplace(Must(Process::Start(
        {.argv = {"setsid", terminal < 0 ? "--wait" : "--ctty", "env",
                  "NOTIFY_SOCKET=" + site.Path("notify"),
                  fmt::format("WATCHDOG_USEC={}", watchdog.count()), kProgram, "serve",
                  "--role=milter,dispatch,web", "--config", site.Path("mailcell.toml")},
         .fds = {terminal, log.get(), log.get()}})));
    AwaitReport("READY=1");
  }

  // What has come since the last call.
  std::string Reports() const {
    std::string reports;
    std::array<char, 1024> bytes{};
    for (ssize_t size = 0; (size = recv(notify_.get(), bytes.data(), bytes.size(), 0)) > 0;) {
      reports.append(bytes.data(), static_cast<std::size_t>(size)).push_back('\n');
    }
    return reports;
  }

  void AwaitReport(std::string_view text) const {
    WaitFor(text, [&] { return Contains(Reports(), text); });
  }

  void AwaitLog(std::string_view text) const {
    WaitFor(text, [&] {
      Reports();  // A full socket would block the service.
      return Contains(site.ServiceLog(), text);
    });
  }

  int PidOf(const std::string& role) {
    for (const int pid : Descendants(service->pid())) {
      const std::string arguments = ReadOrEmpty(fmt::format("/proc/{}/cmdline", pid));
      if (Contains(arguments, '\0' + role + '\0')) return pid;
    }
    throw std::runtime_error("there is no role " + role);
  }

  bool MilterAnswers() const {
    return Must(milter::MilterSocket::Parse(site.socket, "")).Answers();
  }

  Site site;
  std::optional<Process> service;

 private:
  Fd notify_{socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)};
};

TEST_F(Supervised, AReloadMovesTheMilterAndDropsARole) {
  Start();
  const int web = PidOf("web");
  site.socket = "unix:" + site.Path("run/other.sock");
  site.more_tables.clear();
  site.WriteConfig();
  service->Signal(SIGHUP);
  AwaitLog("\nreloaded\n");
  EXPECT_TRUE(MilterAnswers());
  EXPECT_FALSE(Exists(site.Path("run/milter.sock")));
  EXPECT_FALSE(IsRunning(web));
  EXPECT_THAT(site.ServiceLog(), Not(HasSubstr("role-ended")));
  service->Signal(SIGTERM);
  AwaitReport("STOPPING=1");
  EXPECT_TRUE(service->Wait().succeeded());
}

TEST_F(Supervised, AFaultyConfigurationIsRefusedAndTheRolesGoOn) {
  Start();
  const int milter = PidOf("milter");
  EXPECT_TRUE(site.Run({"serve", "--check"}).exit.succeeded());
  site.mailbox_keys = "colour = 'red'";
  site.WriteConfig();
  EXPECT_EQ(site.Run({"serve", "--check"}).exit.status, 2);
  service->Signal(SIGHUP);
  AwaitReport("the last reload was refused");
  EXPECT_THAT(site.ServiceLog(), testing::ContainsRegex("reload-refused .*colour"));
  EXPECT_EQ(PidOf("milter"), milter);
}

TEST_F(Supervised, TheCheckBeforeAReloadSeesASocketThatCannotBeMade) {
  site.socket = "unix:/proc/sys/milter.sock";
  EXPECT_THAT(site.Run({"serve", "--check"}).err,
              HasSubstr("milter.socket: cannot write to /proc/sys"));
}

TEST_F(Supervised, AReloadThatTheMilterCannotFollowIsUndone) {
  Start();
  const std::string working =
      std::exchange(site.socket, "unix:" + site.WriteFile("file", "") + "/milter.sock");
  site.WriteConfig();
  service->Signal(SIGHUP);
  AwaitLog("reload-undone");
  site.socket = working;
  EXPECT_TRUE(MilterAnswers());
}

TEST_F(Supervised, InATerminalAHangUpStillStops) {
  const Fd master(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
  ASSERT_EQ(unlockpt(master.get()), 0);
  const Fd terminal = Must(OpenFile(ptsname(master.get()), O_RDWR | O_NOCTTY));
  Start(std::chrono::minutes(2), terminal.get());
  service->Signal(SIGHUP);
  AwaitReport("STOPPING=1");
  EXPECT_TRUE(service->Wait().succeeded());
}

TEST_F(Supervised, AStoppedRoleIsReplacedAndTheOthersAreNot) {
  Start(std::chrono::seconds(12));
  const int stopped = PidOf("dispatch");
  const int milter = PidOf("milter");
  const int web = PidOf("web");
  kill(stopped, SIGSTOP);
  AwaitReport("waiting for: dispatch");
  AwaitReport("WATCHDOG=1");
  EXPECT_THAT(site.ServiceLog(), HasSubstr("role-killed role=dispatch"));
  EXPECT_NE(PidOf("dispatch"), stopped);
  EXPECT_EQ(PidOf("milter"), milter);
  EXPECT_EQ(PidOf("web"), web);
}

TEST_F(Supervised, TheWatchdogStarvesWhileNoMilterCanBeReached) {
  Start(std::chrono::seconds(6));
  AwaitReport("WATCHDOG=1");
  // The process lives on, but no MTA can reach it, and the next one cannot listen.
  ASSERT_EQ(rename(site.Path("run").c_str(), site.Path("away").c_str()), 0);
  site.WriteFile("run", "");
  AwaitLog("role-killed role=milter");
  Reports();
  // By its fourth failure several rounds of questions have passed.
  std::string reports;
  WaitFor("more failures", [&] {
    reports += Reports();
    return Contains(site.ServiceLog(), "restart_in=2s");
  });
  EXPECT_THAT(reports, Not(HasSubstr("WATCHDOG=1")));
  ASSERT_EQ(unlink(site.Path("run").c_str()), 0);
  AwaitReport("WATCHDOG=1");
  EXPECT_TRUE(MilterAnswers());
}

TEST(Liveness, ALoopThatDoesNotTurnGivesNoAnswer) {
  static int answers = 0;
  const LivenessCheck::Answer count = [] { ++answers; };
  std::vector<LivenessCheck::Answer> posted;
  {
    const LivenessCheck check([&](LivenessCheck::Answer answer) { posted.push_back(answer); });
    LivenessCheck::Ask(count);
  }
  EXPECT_EQ(answers, 0);
  EXPECT_THAT(posted, testing::ElementsAre(count));
  LivenessCheck::Ask(count);
  EXPECT_EQ(answers, 1);
}

}  // namespace
}  // namespace mailcell::host
