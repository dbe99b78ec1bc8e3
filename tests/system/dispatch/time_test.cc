// The queue goes back in time, or the clock jumps, under a real service.

#include <csignal>

#include "storage/queue/moving.h"
#include "tests/support/reviewer.h"
#include "tests/system/dispatch/harness.h"

namespace mailcell::storage {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::SizeIs;

enum class Engine { kSqlite, kPostgres };

class SetBack : public Executors, public testing::WithParamInterface<Engine> {
 protected:
  SetBack() {
    if (GetParam() == Engine::kSqlite) return;
    shared.emplace();
    Must(SetUpSharedStore(shared->Owner()));
    site.storage = shared->AddLogin("desk", {"milter", "triage", "monitor", "review"});
    site.storage.state_dir = site.Path("state");
  }

  // On PostgreSQL it has a login with only its role.
  void StartDispatcher() {
    const StorageSettings own = site.storage;
    if (shared && !dispatch_login_) dispatch_login_ = shared->AddLogin("mx", {"dispatch"});
    site.storage = dispatch_login_.value_or(own);
    Start();
    site.storage = own;
    site.WriteConfig();
  }

  // By the engine's own means, which leave no mark.
  void Dump() {
    Must(OutputOf(
        {.argv = shared ? std::vector<std::string>{"pg_dump", "--create", "--clean", "-f",
                                                   site.Path("dump"),
                                                   shared->server().Url("postgres", "mailcell")}
                        : std::vector<std::string>{"sqlite3", site.Path("state/mailcell.db"),
                                                   ".backup " + site.Path("dump")}}));
  }
  void LoadDump() {
    if (shared) {
      shared->server().Sql(ReplaceAll(Must(ReadFile(site.Path("dump"))), "DROP DATABASE mailcell",
                                      "DROP DATABASE mailcell WITH (FORCE)"));
      return;
    }
    Must(OutputOf({.argv = {"sqlite3", "-cmd", ".timeout 60000", site.Path("state/mailcell.db"),
                            ".restore " + site.Path("dump")}}));
  }

  // Dumps while one reply is approved and another is not, and has both sent.
  void SendTwoAfterADump(bool purges = true) {
    approved = ApprovedReply();
    pending = Drafted();
    purged = Drafted();
    Dump();
    StartDispatcher();
    site.WaitForState(approved, MessageState::kDone);
    if (purges) Must(store().maintenance().Erase(purged, "ann"));
    Must(DecideAs("ann", store().queue(), pending, 1, decision::Approve{}));
    site.WaitForState(pending, MessageState::kDone);
  }

  void ExpectAHoldThatAPersonEnds() {
    WaitFor("the alert", [&] { return Contains(site.Do({"status", "--json"}), "queue_set_back"); });
    const std::string fresh = ApprovedReply();
    EXPECT_FALSE(store().outbox().ClaimDelivery(kTerm).ok());
    EXPECT_THAT(site.Do({"show", pending}), HasSubstr("has gone back in time"));
    EXPECT_THAT(site.Do({"storage", "restored"}), HasSubstr("may have happened: 2."));
    EXPECT_THAT(site.Do({"status", "--json"}), Not(HasSubstr("queue_set_back")));
    EXPECT_EQ(Must(store().queue().Get(approved)).reply->state, ProposalState::kUnknown);
    EXPECT_FALSE(DecideAs("ann", store().queue(), pending, 1, decision::Approve{}).ok());
    EXPECT_FALSE(store().queue().Get(purged).ok());
    EXPECT_THAT(Sent(), SizeIs(2));

    site.Do({"retry", fresh, "--send-again"});
    site.WaitForState(fresh, MessageState::kDone);
    EXPECT_THAT(Sent(), SizeIs(3));
    EXPECT_THAT(site.ServiceLog(), Not(HasSubstr("role-ended")));
    Must(store().audit().Verify());
  }

  Store& store() { return site.store(); }

  static constexpr Duration kTerm = std::chrono::hours(1);
  std::optional<SharedStore> shared;
  std::string approved;
  std::string pending;
  std::string purged;

 private:
  std::optional<StorageSettings> dispatch_login_;
};
INSTANTIATE_TEST_SUITE_P(On, SetBack, testing::Values(Engine::kSqlite, Engine::kPostgres),
                         [](const auto& test) {
                           return test.param == Engine::kSqlite ? "Sqlite" : "Postgres";
                         });

TEST_P(SetBack, G8_ARunningDispatcherNoticesAndRepeatsNothing) {
  SendTwoAfterADump();
  LoadDump();
  ExpectAHoldThatAPersonEnds();
}

TEST_P(SetBack, G8_SoDoesOneThatWasKilledMeanwhile) {
  SendTwoAfterADump();
  site.StopService(SIGKILL);
  LoadDump();
  // The log grows past its old end, so its length shows nothing.
  for (int i = 0; i < 10; ++i) Drafted();
  StartDispatcher();
  ExpectAHoldThatAPersonEnds();
}

TEST_P(SetBack, G8_ALedgerOnAnotherHostWithdrawsWhatItKnowsToBeAnswered) {
  SendTwoAfterADump(/*purges=*/false);
  site.StopService(SIGTERM);
  LoadDump();
  const std::string ledger = site.Path("state/ledger");
  ASSERT_EQ(rename(ledger.c_str(), site.Path("away").c_str()), 0);
  EXPECT_THAT(site.Do({"storage", "restored"}), HasSubstr("is not known on this host"));
  ASSERT_EQ(rename(site.Path("away").c_str(), ledger.c_str()), 0);
  StartDispatcher();
  EXPECT_THAT(site.WaitForState(pending, MessageState::kClosed).notice, HasSubstr("was answered"));
  site.WaitForState(ApprovedReply(), MessageState::kDone);
  EXPECT_THAT(Sent(), SizeIs(3));

  // That word was given for that time only.
  Dump();
  site.WaitForState(ApprovedReply(), MessageState::kDone);
  LoadDump();
  WaitFor("the alert", [&] { return Contains(site.Do({"status", "--json"}), "queue_set_back"); });
}

TEST_F(Executors, ABackupThatIsCopiedIntoPlaceDoesNotBringBackPurgedMailUnnoticed) {
  const std::string id = Drafted();
  Start();
  site.WaitForState(ApprovedReply(), MessageState::kDone);
  site.StopService(SIGTERM);
  site.Do({"backup", site.Path("backup")});
  site.Do({"purge", id});  // While no dispatcher runs to see it.
  site.CloseStore();
  Must(ReplaceFile(site.Path("state/mailcell.db"), Must(ReadFile(site.Path("backup")))));
  Start();
  WaitFor("the alert", [&] { return Contains(site.Do({"status", "--json"}), "queue_set_back"); });
  EXPECT_THAT(site.Do({"storage", "restored"}), HasSubstr("erased again: 1."));
  site.WaitForState(ApprovedReply(), MessageState::kDone);
  EXPECT_FALSE(site.store().queue().Get(id).ok());
}

TEST_F(Executors, APurgeBetweenARestoreAndItsImportHolds) {
  site.store();
  site.Do({"backup", site.Path("backup")});
  const std::string mail = MailAbout("Order");
  const std::string id = site.Spool(mail);
  site.CloseStore();
  site.Do({"restore", "--replace", site.Path("backup")});
  site.Do({"purge", "--sender", "buyer@example.org"});
  site.Do({"import", "--spool-only",
           site.WriteFile("mail.eml", fmt::format("X-Mailcell-Id: {}\r\n{}", id, mail))});
  EXPECT_THAT(site.Messages(), testing::IsEmpty());
}

TEST(HalfLoadedDump, IsAServerThatIsNotReadyYet) {
  SharedStore shared;
  const auto store = Must(Store::Open(shared.Owner(), Store::IfMissing::kCreate));
  shared.Sql("DELETE FROM schema_version");
  EXPECT_EQ(ErrorOf(store->outbox().ClaimDelivery(std::chrono::hours(1))).code, Code::kBusy);
}

class WrongClock : public Executors {
 protected:
  void SetClock(std::string_view offset) {
    site.on_host = {"env", "LD_PRELOAD=/usr/lib/x86_64-linux-gnu/faketime/libfaketimeMT.so.1",
                    "FAKETIME_DONT_FAKE_MONOTONIC=1", fmt::format("FAKETIME={}", offset)};
  }
};

TEST_F(WrongClock, WhatWasApprovedWhileItWasAheadIsSent) {
  const std::string id = Drafted();
  SetClock("+2h");
  site.Do({"approve", id, "--revision", "1"});
  site.on_host.clear();
  Start();
  site.WaitForState(id, MessageState::kDone);
  EXPECT_THAT(site.ServiceLog(), HasSubstr("clock-set-back"));
}

TEST_F(WrongClock, ErasesNothingByBeingAYearAhead) {
  site.Do({"reject", Drafted()});
  SetClock("+400d");
  site.StartService("monitor");
  WaitFor("the retention", [&] { return Contains(site.ServiceLog(), "retention-delayed by="); });
  site.StopService(SIGTERM);
  EXPECT_THAT(site.Messages(), SizeIs(1));
}

}  // namespace
}  // namespace mailcell::storage
