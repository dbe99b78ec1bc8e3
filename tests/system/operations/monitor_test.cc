// `status`, the metrics, alerts and the log, of a running site.

#include <csignal>

#include "base/host/http.h"
#include "storage/sqlite/sqlite_database.h"
#include "tests/support/mail.h"

namespace mailcell::storage {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string Scrape(int port) {
  return Must(host::SendHttp({.url = fmt::format("http://127.0.0.1:{}/metrics", port),
                              .deadline = DeadlineAfter(std::chrono::minutes(1))}))
      .body;
}

TEST(Monitor, StatusMetricsAndTheLogFollowAMailAndHoldNothingOfIt) {
  Site site;
  const int port = ReservePort();
  site.sandbox_keys = "workers = 3\npool = 1\n";
  site.more_tables =
      fmt::format("[metrics]\nlisten = '127.0.0.1:{}'\n[alerts]\nlow_disk = '0B'\n", port);
  site.StartPostfix();
  site.StartService("milter,triage,dispatch,monitor");
  const std::string queue_id = QueueIdIn(
      SmtpClient(site.smtp_port())
          .Send(MailAbout("Confidential", {}, "Confidential: where is my order 48221?\r\n")));
  const std::string id = site.WaitForQueue(1).at(0).id;
  SmtpClient(site.smtp_port()).Send(DangerousMail());
  site.Do({"approve", id, "--revision", "1", "--seen-newer", site.WaitForQueue(2).at(1).id});
  site.WaitForState(id, MessageState::kDone);
  Must(site.store().jobs().SpendTokens(120, 1000));

  WaitFor("the pool", [&] { return Contains(Scrape(port), "\nmailcell_pool_ready 1\n"); });
  const std::string metrics = Scrape(port);
  for (const char* line :
       {R"(backlog{queue="review"} 1)", R"(backlog{queue="triage"} 0)",
        R"(verdicts_total{verdict="clean"} 1)", R"(verdicts_total{verdict="dangerous"} 1)",
        R"(replies_total{outcome="done"} 1)", R"(role_up{role="milter"} 1)",
        R"(latency_seconds_count{stage="draft"} 2)", "workers 3", "model_tokens_today 120"}) {
    EXPECT_THAT(metrics, HasSubstr(fmt::format("\nmailcell_{}\n", line)));
  }
  const Output linted = Must(
      RunCommand({.argv = {MAILCELL_BUILD_DIR "/prometheus/usr/bin/promtool", "check", "metrics"}},
                 metrics, std::chrono::minutes(1)));
  EXPECT_TRUE(linted.exit.succeeded()) << linted.err << linted.out;
  const std::string status = site.Do({"status", "--check"});
  EXPECT_THAT(status, testing::ContainsRegex("Review +1 waiting, the oldest for"));
  EXPECT_THAT(status, testing::ContainsRegex("Verdicts +1 clean, 1 dangerous"));
  EXPECT_THAT(site.Do({"status", "--json"}), HasSubstr(R"("tokens":{"today":120,"total":120})"));

  const std::string log = site.ServiceLog();
  for (const char* event : {"spooled", "triaged", "reply"}) {
    EXPECT_THAT(log, HasSubstr(fmt::format("\n{} id={} queue_id={} ", event, id, queue_id)));
  }
  EXPECT_THAT(log + metrics + status, Not(testing::ContainsRegex("Confidential|48221|buyer@")));

  EXPECT_TRUE(site.StopService(SIGTERM).succeeded());
  EXPECT_THAT(site.ServiceLog(), Not(HasSubstr("role-killed")));
  const Output stopped = site.Run({"status", "--check"});
  EXPECT_EQ(stopped.exit.status, 1);
  EXPECT_THAT(stopped.out, testing::ContainsRegex("Service +not running"));
}

TEST(Monitor, AnUnknownOutcomeRaisesOneAlertEvenIfTheMetricsPortIsTaken) {
  Site site;
  const ScriptedSmtpServer server({ScriptedSmtpServer::kHangUp});
  site.reply_keys = fmt::format("smtp = '{}'\n", server.url());
  site.WriteFile("alert", "#!/bin/sh\ncat >>\"$0.log\"\n", 0755);
  site.more_tables = fmt::format(
      "[alerts]\ncommand = ['./alert']\nstalled_after = '1s'\n[metrics]\nlisten = '{}'\n",
      server.url().substr(7));
  const std::string id = site.Spool(MailAbout("Order"));
  Must(site.store().jobs().FinishJob(
      Must(site.store().jobs().ClaimJob(std::chrono::hours(1), 1))->lease, {.draft = "Hello\n"},
      {}));
  site.StartService("dispatch,monitor");
  EXPECT_THAT(site.ServiceLog(), HasSubstr("metrics.listen: cannot listen"));
  site.Do({"approve", id, "--revision", "1"});
  const auto told = [&](const char* state) {
    const std::string log = ReadOrEmpty(site.Path("alert.log"));
    return std::ranges::count_if(Split(log, '\n'), [&](std::string_view line) {
      return Contains(line, fmt::format(R"("alert":"unknown_outcomes","state":"{}")", state));
    });
  };
  WaitFor("the alert", [&] { return told("firing") > 0; });
  EXPECT_EQ(site.Run({"status", "--check"}).exit.status, 1);
  site.Do({"confirm", id});
  WaitFor("its end", [&] { return told("resolved") > 0; });
  EXPECT_EQ(told("firing"), 1);
}

TEST(Monitor, ErasesWhatHasOutlivedTheDefaultRetention) {
  Site site;
  for (const char* subject : {"Old", "Recent"}) site.Do({"reject", site.Spool(MailAbout(subject))});
  Must(Must(sqlite::SqliteDatabase::Open(site.Path("state")))->Write([](Transaction& tx) {
    tx.Run(
        "UPDATE messages SET finished_at = finished_at - iif(subject = 'Old', 366, 364) * "
        "86400000");
    return Status();
  }));
  site.Do({"backup", site.Path("backup.db")});
  site.CloseStore();
  site.Do({"restore", "--replace", site.Path("backup.db")});
  site.StartService("monitor");
  WaitForLog(site, "erased messages=1 older_than=365d");
  WaitFor("the queue that was set aside to lose it too",
          [&] { return !Contains(EverythingIn(site.storage), "Subject: Old"); });
  EXPECT_EQ(site.Messages().at(0).headers.subject, "Recent");
}

TEST(Doctor, GivesAFixForAllThatItDoesNotCallOk) {
  Site site;
  site.mailbox_keys = "knowledge = 'absent'\n[mailbox.gate]\n";
  site.milter_keys = "release_command = ['false']\n";
  site.more_tables = fmt::format(
      "[spool]\nmin_free = '1000000GB'\n[web]\nlisten = '127.0.0.1:{0}'\n[model]\nurl = "
      "'http://127.0.0.1:{0}/v1'\nname = 'm'\n",
      ReservePort());
  const Output doctor =
      site.Run({"doctor", "--json"}, {},
               {"unshare", "--user", "--map-root-user", "sh", "-c",
                R"(echo 0 >/proc/sys/user/max_user_namespaces && exec "$@")", "sh"});
  EXPECT_EQ(doctor.exit.status, 1) << doctor.err;
  for (const char* check : {"templates|knowledge", "disk", "alerts", "namespaces", "web", "milter",
                            "gate", "reply", "model"}) {
    EXPECT_THAT(doctor.out, testing::ContainsRegex(fmt::format(
                                R"re("check":"({})","status":"(warn|fail)")re", check)));
  }
  for (const std::string_view line : Split(doctor.out, '\n')) {
    EXPECT_TRUE(Contains(line, R"("status":"ok")") || !Contains(line, R"("fix":"")")) << line;
  }
}

}  // namespace
}  // namespace mailcell::storage
