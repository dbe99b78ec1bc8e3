// At most one effect, whoever races and wherever the service dies, for each kind of executor.

#include <sqlite3.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <memory>

#include "tests/system/dispatch/harness.h"

namespace mailcell::storage {
namespace {

// The other side passes three gates, and waits at one while the file "hold.<gate>" exists. Having
// waited at the first, it gives up. The servers below do as this script does.
constexpr const char* kScript = R"(#!/bin/sh
gate() {
  [ -e "hold.$1" ]
  free=$?
  : >"at.$1"
  for _ in $(seq 3000); do [ -e "hold.$1" ] && sleep 0.02 || break; done
  return $free
}
gate before && exit 1
gate during
echo >>effects
gate after
exit 0
)";

class Once : public Executors, public testing::WithParamInterface<std::string> {
 protected:
  Once() {
    if (GetParam() == "smtp") {
      Listen(&Once::ServeSmtp);
      site.reply_keys =
          fmt::format("smtp = 'smtp://127.0.0.1:{}'\nretry_delay = '10ms'", server_->port());
    } else if (GetParam() == "webhook") {
      Listen(&Once::ServeHttp);
      Declare(WebhookKeys(fmt::format("http://127.0.0.1:{}/", server_->port())));
    } else {
      site.WriteFile("act", kScript, 0755);
      Declare("command = ['./act']");
    }
    Start();
    sqlite3* opened = nullptr;
    sqlite3_open(site.Path("state/mailcell.db").c_str(), &opened);
    database_.reset(opened);
    sqlite3_busy_timeout(opened, 60'000);
  }

  ~Once() override {
    for (const char* gate : {"before", "during", "after"}) Release(gate);
  }

  static bool IsReply() { return GetParam() == "smtp"; }
  std::string Approved() { return IsReply() ? ApprovedReply() : ApprovedAction(); }
  std::size_t Effects() const { return ReadOrEmpty(site.Path("effects")).size(); }
  void Sql(const char* sql) {
    ASSERT_EQ(sqlite3_exec(database_.get(), sql, nullptr, nullptr, nullptr), SQLITE_OK) << sql;
  }
  void Release(const std::string& gate) { unlink(site.Path("hold." + gate).c_str()); }

  std::string ApprovedAndHeldAt(const std::string& gate) {
    site.WriteFile("hold." + gate, "");
    std::string id = Approved();
    WaitFor(gate, [&] { return Exists(site.Path("at." + gate)); });
    return id;
  }

  int Dispatcher() { return Descendants(site.service().pid(), "mailcell").at(0); }

  void Kill9() {
    const int dispatcher = Dispatcher();
    kill(dispatcher, SIGKILL);
    site.StopService(SIGKILL);
    WaitFor("the dispatcher's end", [&] { return !IsRunning(dispatcher); });
  }

  // The service stops only when what it has begun is over, so no effect can come after the count.
  void ExpectAfterRestart(const std::string& id, ProposalState state, std::size_t effects) {
    Sql("UPDATE outbox SET due_at = 0 WHERE token IS NOT NULL");
    site.StartService("dispatch");
    EXPECT_EQ(Ended(id).state, state);
    site.StopService(SIGTERM);
    EXPECT_EQ(Effects(), effects);
    EXPECT_EQ(std::ranges::count(Events(id), IsReply() ? "sending" : "acting"), 1);
    EXPECT_EQ(Must(site.store().jobs().TimeUntilDue(Work::kDispatch)), std::nullopt);
  }

 private:
  bool Gate(const std::string& gate) {
    const std::string hold = site.Path("hold." + gate);
    const bool held = Exists(hold);
    site.WriteFile("at." + gate, "");
    WaitFor("the gate", [&] { return !Exists(hold); });
    return held;
  }

  void TakeEffect() {
    Gate("during");
    std::ofstream(site.Path("effects"), std::ios::app) << '\n';
    Gate("after");
  }

  void Listen(void (Once::*serve)(const Fd&)) {
    server_ = Must(host::Listener::Start([this, serve](const Fd& connection) {
      (this->*serve)(connection);
      return "";
    }));
  }

  void ServeHttp(const Fd& connection) {
    if (Gate("before")) return;
    host::ReadHttpRequest(connection);
    TakeEffect();
    host::Say(connection, HttpAnswer(200));
  }

  void ServeSmtp(const Fd& connection) {
    if (Gate("before")) return;
    host::Say(connection, "220 gated\r\n");
    while (const std::optional<std::string> line = host::ReadThrough(connection, "\r\n")) {
      if (line == "DATA\r\n") {
        host::Say(connection, "354 go on\r\n");
        if (!host::ReadThrough(connection, "\r\n.\r\n")) return;
        TakeEffect();
      }
      host::Say(connection, line == "QUIT\r\n" ? "221 bye\r\n" : "250 ok\r\n");
    }
  }

  std::unique_ptr<host::Listener> server_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_{nullptr, sqlite3_close};
};

TEST_P(Once, G8_TwentyRacingApprovalsAndTwoDispatchersGiveOneEffect) {
  Process second = StartSecondDispatcher();
  const std::string id = IsReply() ? Drafted() : Proposed();
  // They queue up behind the lock, and all rush for it when it is released.
  Sql("BEGIN IMMEDIATE");
  std::vector<Process> racers;
  racers.reserve(20);
  for (int i = 0; i < 20; ++i) {
    racers.push_back(Must(Process::Start(
        {.argv = {kProgram, "approve", id, "--revision", "1", "--proposal",
                  IsReply() ? "reply" : "act", "--config", site.Path("mailcell.toml")}})));
  }
  Sql("ROLLBACK");
  EXPECT_EQ(std::ranges::count_if(racers, [](Process& racer) { return racer.Wait().succeeded(); }),
            1);
  EXPECT_EQ(Ended(id).state, ProposalState::kDone);
  second.Signal(SIGTERM);
  second.Wait();
  site.StopService(SIGTERM);
  EXPECT_EQ(Effects(), 1U);
  EXPECT_EQ(std::ranges::count(Events(id), "approved"), 1);
}

TEST_P(Once, G8_Kill9BeforeTheClaimLosesNothing) {
  // With the lock in our hands, the dispatcher cannot be stopped while it holds it.
  Sql("BEGIN IMMEDIATE");
  kill(Dispatcher(), SIGSTOP);
  Sql("ROLLBACK");
  const std::string id = Approved();
  Kill9();
  EXPECT_EQ(Effects(), 0U);
  ExpectAfterRestart(id, ProposalState::kDone, 1);
}

TEST_P(Once, G8_Kill9AfterTheIntentIsUnknownUntilAPersonRepeatsIt) {
  const std::string id = ApprovedAndHeldAt("before");
  Kill9();
  ExpectAfterRestart(id, ProposalState::kUnknown, 0);

  Release("before");
  EXPECT_EQ(site.Run({"retry", id}).exit.status, 1);
  site.Do({"retry", id, "--send-again"});
  site.StartService("dispatch");
  EXPECT_EQ(Ended(id).state, ProposalState::kDone);
  EXPECT_EQ(Effects(), 1U);
}

TEST_P(Once, G8_Kill9DuringTheEffectIsUnknown) {
  const std::string id = ApprovedAndHeldAt("during");
  Kill9();
  Release("during");
  WaitFor("the effect", [&] { return Exists(site.Path("at.after")); });
  ExpectAfterRestart(id, ProposalState::kUnknown, 1);
}

TEST_P(Once, G8_Kill9BeforeASuccessIsRecordedIsUnknown) {
  const std::string id = ApprovedAndHeldAt("after");
  Sql("BEGIN IMMEDIATE");
  Release("after");
  WaitFor("the success", [&] { return Contains(site.ServiceLog(), "outcome=sent"); });
  Kill9();
  Sql("ROLLBACK");
  ExpectAfterRestart(id, ProposalState::kUnknown, 1);
  site.Do({"confirm", id});
  EXPECT_EQ(Ended(id).state, ProposalState::kDone);
}

INSTANTIATE_TEST_SUITE_P(By, Once, testing::Values("smtp", "webhook", "command"),
                         [](const auto& one) { return one.param; });

}  // namespace
}  // namespace mailcell::storage
