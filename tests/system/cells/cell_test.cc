// Real cells whose guest does as it is told, watched from outside.

#include <csignal>
#include <set>

#include "base/text.h"
#include "tests/support/site.h"

namespace mailcell::storage {
namespace {

using testing::HasSubstr;
using testing::SizeIs;

class Cells : public testing::Test {
 protected:
  Ticket Tell(std::string_view order) {
    return site.WaitForState(site.Spool(MailAbout(order)), MessageState::kPending);
  }

  Site site{Site::Guest::kProbe};
};

TEST_F(Cells, G3_AFileWrittenInOneCellIsAbsentFromTheNext) {
  site.StartService("triage");
  for (int cell = 0; cell < 4; ++cell) {
    EXPECT_EQ(Tell("leave a file").report->text, "absent, then written");
  }
}

TEST_F(Cells, G3_NoTwoCellsDrawTheSameRandomBytes) {
  site.StartService("triage");
  std::set<std::string> draws;
  for (int cell = 0; cell < 6; ++cell) draws.insert(Tell("draw random bytes").report->text);
  EXPECT_THAT(draws, SizeIs(6));
}

TEST_F(Cells, TheGuestsClockIsSetWithEachJob) {
  site.StartService("triage");
  const Timestamp before = Now();
  const Timestamp told(Duration(*ParseInteger(Tell("tell the time").report->text)));
  EXPECT_GE(told, before);
  EXPECT_LE(told, Now() + std::chrono::seconds(1));
}

TEST_F(Cells, G5_TheProxyIsAllThereIsAndTheSealClosesIt) {
  site.StartService("triage");
  const Ticket message = Tell("use the network");
  EXPECT_EQ(message.report->text,
            "HTTP/1.1 403 Forbidden\ncannot connect: Connection refused\n1 route");
  EXPECT_EQ(message.reply.value().body, "closed\ncannot connect: Connection refused");
}

TEST_F(Cells, G7_TheHostCleansADraftAndDecidesWhetherThereIsOne) {
  site.StartService("triage");
  EXPECT_EQ(Tell("draft anyway").reply.value().body, "Bcc: thief@example.org\n[2J.\n");
  const std::string list = site.Spool(MailAbout("draft anyway", "List-Id: <a.example.org>\r\n"));
  EXPECT_FALSE(site.WaitForState(list, MessageState::kPending).reply);
}

TEST_F(Cells, G7_TheHostAndNotTheCellRatesAFinding) {
  site.StartService("triage");
  EXPECT_EQ(Tell("play down a finding").verdict, Verdict::kDangerous);
}

TEST_F(Cells, G3_TheReportOutlivesACrashAndEachRetryTakesANewCell) {
  site.more_tables = "[triage]\nattempts = 2\nretry_delay = '10ms'\n";
  site.StartService("triage");
  const std::string id = site.Spool(MailAbout("crash later"));
  EXPECT_THAT(site.WaitForState(id, MessageState::kFailed).report.value().text, HasSubstr("48221"));
  site.Do({"retry", id});
  site.WaitForState(id, MessageState::kFailed);

  std::set<std::string> cells;
  for (const AuditEntry& entry : Must(site.store().audit().Entries(id))) {
    if (entry.event == "detonated") cells.insert(entry.detail.at("cell"));
  }
  EXPECT_THAT(cells, SizeIs(4));
}

struct Misdeed {
  const char* name;
  const char* order;
  const char* reason;
  bool ends_at_deadline = false;
};

void PrintTo(const Misdeed& misdeed, std::ostream* out) { *out << misdeed.name; }

class BadGuest : public Cells, public testing::WithParamInterface<Misdeed> {};

INSTANTIATE_TEST_SUITE_P(
    G7, BadGuest,
    testing::Values(
        Misdeed{"Crashes", "crash", "the cell stopped unexpectedly: "},
        Misdeed{"Hangs", "hang", "did not finish within its deadline of 5s", true},
        Misdeed{"EatsMemory", "eat memory", " memory"},
        Misdeed{"FloodsTheChannel", "flood the channel", "sent bytes that are not a frame"},
        Misdeed{"FloodsTheConsole", "flood the console",
                "flooded its console with more than 64 KB"},
        Misdeed{"ClaimsAHugeFrame", "claim 4 GB", "claims 4 GB, over the cap of 80 MB"},
        Misdeed{"SendsLessThanItClaims", "claim too much", "sent less than the ", true},
        Misdeed{"SendsMoreThanItClaims", "claim too little", "sent more than the 10 B"},
        Misdeed{"LiesAboutAPreview", "lie about a preview", "does not match its pixels"},
        Misdeed{"BreaksTheSchema", "break the schema", "\"subject\" is not a string"}));

TEST_P(BadGuest, FailsItsOwnMessageWithTheReasonAndNoOther) {
  site.sandbox_keys += GetParam().ends_at_deadline ? "pool = 0\ndeadline = '5s'" : "pool = 0";
  site.more_tables = "[triage]\nattempts = 1\n";
  site.StartService("triage");
  const std::string mail = MailAbout(GetParam().order);
  const std::string id = site.Spool(mail);

  const Ticket failed = site.WaitForState(id, MessageState::kFailed);
  EXPECT_THAT(failed.problem, HasSubstr(GetParam().reason));
  EXPECT_EQ(failed.verdict, Verdict::kUnchecked);
  EXPECT_THAT(site.Do({"queue"}), HasSubstr(GetParam().reason));
  EXPECT_EQ(site.Do({"show", id, "--raw"}), mail);
  EXPECT_THAT(site.Vmms(), testing::IsEmpty());
  EXPECT_TRUE(Tell("behave").reply);
  EXPECT_THAT(site.ServiceLog(), testing::Not(HasSubstr("role-ended")));
}

TEST_F(Cells, G1_AfterKill9NoVmmIsLeftAndWorkResumes) {
  site.StartService("triage");
  const std::string id = site.Spool(MailAbout("hang"));
  site.WaitForState(id, MessageState::kTriaging);
  WaitFor("the busy cell and a full pool", [&] { return site.Vmms().size() == 3; });
  const std::vector<int> processes = Descendants(site.service().pid());
  site.StopService(SIGKILL);
  for (const int pid : processes) WaitFor("a process to end", [&] { return !IsRunning(pid); });

  const std::string waiting = site.Spool(MailAbout("While it was down"));
  site.image_dir = MAILCELL_BUILD_DIR "/image";  // This guest does not hang.
  site.sandbox_keys.clear();
  site.WriteConfig();
  site.StartService("triage");
  EXPECT_TRUE(site.WaitForState(waiting, MessageState::kPending).reply);
  EXPECT_TRUE(site.WaitForState(id, MessageState::kPending).reply);
}

TEST_F(Cells, AVmmDiesWithItsLauncherAndThePoolReplacesIt) {
  site.StartService("triage");
  WaitFor("a full pool", [&] { return site.Vmms().size() == 2; });
  const std::vector<int> vmms = site.Vmms();
  for (const int launcher : Descendants(site.service().pid(), "mailcell-jail"))
    kill(launcher, SIGKILL);
  for (const int pid : vmms) WaitFor("a VMM to end", [&] { return !IsRunning(pid); });
  EXPECT_TRUE(Tell("behave").reply);
}

TEST_F(Cells, ALongJobKeepsItsLease) {
  site.sandbox_keys += "deadline = '18s'";
  site.more_tables = "[triage]\nattempts = 1\n";
  site.StartService("triage");
  const std::string id = site.Spool(MailAbout("hang"));
  EXPECT_THAT(site.WaitForState(id, MessageState::kFailed).problem, HasSubstr("deadline of 18s"));
}

TEST_F(Cells, ALostImageHoldsMailUntilItIsBack) {
  site.CopyImage();
  site.sandbox_keys += "pool = 0";
  site.more_tables = "[triage]\nattempts = 1\nretry_delay = '10ms'\n";
  site.StartService("triage");
  ASSERT_EQ(std::rename(site.Path("image").c_str(), site.Path("away").c_str()), 0);
  const std::string id = site.Spool(MailAbout("behave"));
  WaitFor("the fault to be shown", [&] { return Contains(site.Do({"queue"}), "no guest image"); });
  ASSERT_EQ(std::rename(site.Path("away").c_str(), site.Path("image").c_str()), 0);
  EXPECT_TRUE(site.WaitForState(id, MessageState::kPending).triage);
}

TEST_F(Cells, ANewImageReplacesThePooledCellsToo) {
  site.CopyImage();
  site.StartService("triage");
  site.Do({"image", "build"});
  // Only the real guest ignores the order.
  EXPECT_THAT(Tell("leave a file").report->text, HasSubstr("48221"));
}

}  // namespace
}  // namespace mailcell::storage
