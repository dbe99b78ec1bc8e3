// The server goes away, stalls, or is not who it should be.

#include <csignal>

#include "storage/queue/moving.h"
#include "storage/queue/steps.h"
#include "storage/queue/store.h"
#include "tests/support/mail.h"
#include "tests/support/reviewer.h"

namespace mailcell::storage {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST(Outage, G1_AServiceStartsWithoutItsDatabaseDefersAndGoesOn) {
  SharedStore shared;
  Site site;
  site.storage = shared.Owner();
  site.more_tables = fmt::format("[web]\nlisten = '127.0.0.1:{}'\n", ReservePort());
  site.StartPostfix();
  shared.server().Crash();
  site.StartService("milter,triage,dispatch,monitor,web");
  const std::string mail = MailAbout("Order");
  EXPECT_THAT(SmtpClient(site.smtp_port()).Send(mail), StartsWith("451 4.3.0"));
  EXPECT_EQ(site.Run({"queue"}).exit.status, 75);

  shared.server().Start();
  EXPECT_THAT(SmtpClient(site.smtp_port()).Send(mail), StartsWith("250"));
  const std::string id = site.WaitForQueue(1).at(0).id;
  // Every connection is stale now, and only a new listener can hear of the approval.
  shared.server().Crash();
  shared.server().Start();
  Must(DecideAs("ann", site.store().queue(), id, 1, decision::Approve{}));
  site.WaitForState(id, MessageState::kDone);
  EXPECT_EQ(site.Delivered("example.org").size(), 1);
  WaitFor("all roles",
          [&] { return Contains(site.Do({"status"}), "dispatch, milter, monitor, triage, web"); });
  EXPECT_THAT(site.ServiceLog(), testing::Not(HasSubstr("role-")));
  EXPECT_TRUE(site.StopService(SIGTERM).succeeded());
  EXPECT_EQ(shared.Sql("SELECT count(*) FROM roles"), "0");
}

TEST(Outage, G1_WhatWasAcceptedOutlastsACrashThoughTheServerSyncsLazily) {
  // With no help from the log's writer, what no commit has synced is lost.
  SharedStore shared({.settings = {"synchronous_commit=off", "wal_writer_delay=10s"}});
  const auto store = Must(Store::Open(shared.Owner(), Store::IfMissing::kCreate));
  const auto writer =
      ParseInteger(shared.Sql("SELECT pid FROM pg_stat_activity WHERE backend_type = 'walwriter'"));
  ASSERT_EQ(kill(static_cast<pid_t>(writer.value()), SIGSTOP), 0);
  const std::string id = Must(store->spool().Add({}, "raw", {{.fingerprint = "f"}})).at(0).id;
  kill(static_cast<pid_t>(*writer), SIGQUIT);  // It gets that first.
  kill(static_cast<pid_t>(*writer), SIGCONT);
  shared.server().Crash();
  shared.server().Start();
  EXPECT_EQ(Must(store->queue().RawMail(id)), "raw");
}

TEST(Outage, G8_ASendThatOutlastsItsLeaseInAnOutageIsStillRecorded) {
  SharedStore shared;
  Site site;
  site.storage = shared.Owner();
  Store& sender = site.store();
  const auto other = Must(Store::Open(site.storage, Store::IfMissing::kFail));
  const std::string id = site.Spool(MailAbout("Order"));
  Must(sender.jobs().FinishJob(Must(sender.jobs().ClaimJob(std::chrono::hours(1), 3))->lease,
                               {.draft = "Hello"}, {}));
  Must(DecideAs("ann", sender.queue(), id, 1, decision::Approve{}));
  const Lease lapsed = Must(sender.outbox().ClaimDelivery(Duration(-1)))->lease;
  shared.server().Crash();
  shared.server().Start();
  EXPECT_FALSE(Must(other->outbox().ClaimDelivery(std::chrono::hours(1))));
  Must(sender.outbox().FinishDelivery(lapsed, host::SendOutcome::kSent, ""));
}

TEST(Outage, AHostThatFreezesInATransactionHoldsUpOneMessageAndNotForLong) {
  SharedStore shared;
  const auto store = Must(Store::Open(shared.Owner(), Store::IfMissing::kCreate));
  const auto spool = [&](const char* name) {
    return Must(store->spool().Add({}, name, {{.fingerprint = name}})).at(0).id;
  };
  const auto claim = [&] { return Must(store->jobs().ClaimJob(std::chrono::hours(1), 3)); };
  const std::string first = spool("first");
  const Status frozen = Must(OpenDatabase(shared.Owner()))->Write([&](Transaction& tx) {
    EXPECT_EQ(NextDue(tx, Work::kTriage)->id, first);
    AppendAudit(tx, first, "never", kService, {});
    const std::string second = spool("second");
    EXPECT_EQ(claim()->lease.id, second);
    EXPECT_FALSE(claim());
    WaitFor("the server to end the transaction", [&] { return claim().has_value(); });
    return Status();
  });
  EXPECT_EQ(ErrorOf(frozen).code, Code::kBusy);
  EXPECT_EQ(Must(store->audit().Entries(first)).size(), 1);
}

TEST(Outage, TlsIsRequiredAndCheckedAndDoctorSaysWhatIsWrong) {
  SharedStore shared({.settings = {"fsync=on"}, .address = "127.0.0.2", .port = ReservePort()});
  Must(SetUpSharedStore(shared.Owner()));
  Site site;
  const StorageSettings good = shared.AddLogin("cells", {"triage"});
  const auto doctor = [&](const StorageSettings& storage, const std::string& roles) {
    site.WriteFile("mailcell.toml", fmt::format("state_dir = 'state'\nroles = '{}'\n{}", roles,
                                                StorageTable(storage)));
    return site.Run({"doctor", "--json"}).out;
  };
  const std::string report = doctor(good, "monitor");
  EXPECT_THAT(report, HasSubstr("over TLS"));
  EXPECT_THAT(report, HasSubstr("the login cells lacks mailcell_monitor"));

  StorageSettings bad = good;
  bad.password_file = site.Path("absent");
  EXPECT_THAT(doctor(bad, "monitor"), HasSubstr("storage.password_file"));
  EXPECT_EQ(site.Run({"queue"}).exit.status, 1);
  bad.password_file = site.WriteFile("wrong", "wrong", 0600);
  EXPECT_THAT(doctor(bad, "monitor"), HasSubstr("password authentication failed"));
  EXPECT_EQ(site.Run({"serve"}).exit.status, 1);
  bad = good;
  bad.url =
      good.url.substr(0, good.url.find('?')) + "?sslrootcert=/etc/ssl/certs/ca-certificates.crt";
  EXPECT_THAT(doctor(bad, "monitor"), HasSubstr("certificate verify failed"));

  const int port = ReservePort();
  const PostgresServer plain({.settings = {"listen_addresses=127.0.0.2"}, .port = port});
  bad.url = fmt::format("postgresql://cells@127.0.0.2:{}/mailcell", port);
  EXPECT_THAT(doctor(bad, "monitor"), HasSubstr("SSL was required"));
}

TEST(Outage, AHostThatFallsSilentIsListedAndRaisesAnAlert) {
  SharedStore shared;
  Site site;
  site.storage = shared.Owner();
  Must(site.store().audit().Announce(
      {"triage",
       {{"workers", 4}, {"busy", 3}, {"per_minute", 70}, {"load", 250}, {"cores", 4}},
       "cells",
       1}));
  EXPECT_THAT(site.Do({"status", "--check"}),
              HasSubstr("cells: triage (3 of 4 busy, 70 a minute); load 2.50 on 4 cores"));
  Must(site.store().audit().Announce({"milter", {}, "mx2", 1}));
  shared.Sql("UPDATE roles SET seen_at = seen_at - 300000 WHERE host = 'mx2'");
  const Output status = site.Run({"status", "--check"});
  EXPECT_FALSE(status.exit.succeeded());
  EXPECT_THAT(status.out, HasSubstr("mx2: milter (silent for 5m)"));
  EXPECT_THAT(site.Do({"status", "--prometheus"}), HasSubstr("alert{alert=\"role_lost\"} 1"));
}

TEST(HeldMail, IsReleasedOnlyOnTheHostWhoseMtaHasIt) {
  SharedStore shared;
  Site site;
  site.storage = shared.Owner();
  site.milter_keys = "release_command = ['true']";
  const GateWait visit{"v", {.on_deadline = GateAction::kQuarantine}};
  const std::string id = Must(site.store().spool().Add({.queue_id = "Q1"}, "raw",
                                                       {{.fingerprint = "f"}}, {.gate = visit}))
                             .at(0)
                             .id;
  Must(site.store().spool().DecideGate(visit, true));
  const Output elsewhere = site.Run(
      {"release", id}, {}, {"unshare", "--uts", "sh", "-c", "hostname mx2 && exec \"$@\"", "sh"});
  EXPECT_THAT(elsewhere.err, HasSubstr("run this there"));
  EXPECT_TRUE(Must(site.store().queue().Get(id)).held());
  site.Do({"release", id});
  EXPECT_FALSE(Must(site.store().queue().Get(id)).held());
}

}  // namespace
}  // namespace mailcell::storage
