// A server with a synchronous standby, as docs/scaling.md advises.

#include "base/host/http.h"
#include "tests/support/mail.h"
#include "tests/support/reviewer.h"

namespace mailcell::storage {
namespace {

using testing::StartsWith;

class Standby : public testing::Test {
 protected:
  void SetUp() override {
    site.storage = shared.Owner();
    // The standby first, so that it has to be passed over.
    site.storage.url = fmt::format("postgresql://mailcell_owner@/mailcell?host={},{}",
                                   host::EncodeForUrl(standby.Path(".")),
                                   host::EncodeForUrl(shared.server().Path(".")));
    shared.Sql("ALTER SYSTEM SET synchronous_standby_names = '*'; SELECT pg_reload_conf()");
    WaitFor("the standby",
            [&] { return shared.Sql("SELECT sync_state FROM pg_stat_replication") == "sync"; });
    site.StartPostfix();
  }

  std::string Send(const std::string& mail) { return SmtpClient(site.smtp_port()).Send(mail); }

  SharedStore shared;
  PostgresServer standby{{.standby_of = &shared.server()}};
  Site site;
};

TEST_F(Standby, G1_G8_TakesOverWithAllThatWasAcceptedAndRepeatsNoReply) {
  site.StartService("milter,triage,dispatch");
  EXPECT_THAT(Send(MailAbout("Answered")), StartsWith("250"));
  const std::string answered = site.WaitForQueue(1).at(0).id;
  Must(DecideAs("ann", site.store().queue(), answered, 1, decision::Approve{}));
  site.WaitForState(answered, MessageState::kDone);
  EXPECT_THAT(Send(MailAbout("Just before")), StartsWith("250"));
  shared.server().Crash();
  const std::string deferred = MailAbout("Meanwhile");
  EXPECT_THAT(Send(deferred), StartsWith("451 4.3.0"));

  ASSERT_EQ(standby.Sql("SELECT pg_promote()"), "t");
  EXPECT_THAT(Send(deferred), StartsWith("250"));
  ASSERT_EQ(site.Messages().size(), 3);
  for (const QueueRow& message : site.Messages()) {
    if (message.id == answered) continue;
    site.WaitForState(message.id, MessageState::kPending);
    Must(DecideAs("ann", site.store().queue(), message.id, 1, decision::Approve{}));
    site.WaitForState(message.id, MessageState::kDone);
  }
  EXPECT_EQ(site.Delivered("example.org").size(), 3);
  Must(site.store().audit().Verify());
}

TEST_F(Standby, G1_WhileItIsAwayNoMailIsAcceptedAndNoSessionPilesUp) {
  site.StartService("milter");
  standby.Crash();
  const std::string mail = MailAbout("Order");
  EXPECT_THAT(Send(mail), StartsWith("451 4.3.0"));
  // The server has it by now, so the second time it is only a duplicate.
  ASSERT_EQ(shared.Sql("SELECT count(*) FROM messages"), "1");
  const std::string waiting = shared.Sql("SELECT now()");
  EXPECT_THAT(Send(mail), StartsWith("451 4.3.0"));
  EXPECT_EQ(
      shared.Sql(fmt::format("SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'"
                             " AND query_start < timestamptz '{}' - interval '4s'",
                             waiting)),
      "0");

  standby.Start();
  EXPECT_THAT(Send(mail), StartsWith("250"));
  EXPECT_EQ(standby.Sql("SELECT pg_promote()"), "t");
  EXPECT_EQ(standby.Sql("SELECT count(*) FROM mailcell_queue.messages", "mailcell"), "1");
}

}  // namespace
}  // namespace mailcell::storage
