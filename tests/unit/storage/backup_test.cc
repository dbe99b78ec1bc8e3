#include "storage/queue/backup.h"

#include "base/process.h"
#include "storage/queue/health.h"
#include "storage/queue/ledger.h"
#include "tests/support/reviewer.h"
#include "tests/support/store_fixture.h"

namespace mailcell::storage {
namespace {

class Backups : public StoreTest {
 protected:
  std::string Path(const std::string& name = "copy.db") const {
    return DirectoryOf(StateDir()) + '/' + name;
  }

  Restored Restore() {
    store.reset();
    Restored restored = Must(RestoreStore(Path(), StateDir(), IfPresent::kMoveAside));
    store = Connect();
    return restored;
  }

  // Backs up while its reply is approved, and then sends that.
  std::string SentAfterTheBackup() {
    std::string id = Drafted();
    Must(DecideAs("ann", store->queue(), id, 1, decision::Approve{}));
    Must(store->maintenance().BackUp(Path()));
    Must(store->outbox().FinishDelivery(Must(store->outbox().ClaimDelivery(kLong)).value().lease,
                                        host::SendOutcome::kSent, ""));
    return id;
  }
};

TEST_F(Backups, G8_WhatWasApprovedWaitsForAPersonsWord) {
  const std::string id = SentAfterTheBackup();
  const Restored restored = Restore();
  EXPECT_EQ(restored.in_doubt, 1);
  EXPECT_TRUE(NothingToSend());
  EXPECT_EQ(Must(store->queue().Get(id)).reply->state, ProposalState::kUnknown);
  Must(store->audit().Verify(restored.head.hash));
  EXPECT_TRUE(Exists(restored.old_store + "/mailcell.db"));
  Must(DecideAs("ann", store->queue(), id, {}, decision::Retry{.send_again = true}));
  store = Connect();
  EXPECT_FALSE(NothingToSend());
}

TEST_F(Backups, G8_AlsoWhenTheFileIsPutBackByHand) {
  const std::string id = SentAfterTheBackup();
  store.reset();
  Must(ReplaceFile(sqlite::SqliteDatabase::PathIn(StateDir()), Must(ReadFile(Path()))));
  store = Connect();
  EXPECT_TRUE(NothingToSend());
  EXPECT_EQ(StateOf(id), "failed");
}

TEST_F(Backups, G8_AndFromLiveFilesThatAnotherProgramCopied) {
  const std::string id = Drafted();
  Must(DecideAs("ann", store->queue(), id, 1, decision::Approve{}));
  Must(OutputOf({.argv = {"cp", sqlite::SqliteDatabase::PathIn(StateDir()), Path()}}));
  Must(OutputOf(
      {.argv = {"cp", sqlite::SqliteDatabase::PathIn(StateDir()) + "-wal", Path() + "-wal"}}));
  EXPECT_EQ(Restore().in_doubt, 1);
  EXPECT_TRUE(NothingToSend());
}

TEST_F(Backups, G8_ABounceDoesNotHideThatAnActionMayHaveHappened) {
  const std::string id = Spool();
  Must(store->jobs().FinishJob(Claim(), {.draft = "Refunded\n", .actions = {{.call = {"refund"}}}},
                               {}));
  for (const char* proposal : {"refund", "reply"})
    Must(DecideAs("ann", store->queue(), id, 1, decision::Approve{proposal}));
  Must(store->maintenance().BackUp(Path()));
  Restore();
  Must(store->spool().Add({}, "bounce",
                          {{.fingerprint = "b", .headers = {.origin = Origin::kBounce}}}));
  Must(store->jobs().StoreReport(
      Claim(),
      {.bounced = {Sql(
           "SELECT header_id AS x FROM outbox JOIN proposals USING (id) WHERE kind = 'reply'")}},
      {}, {}));
  EXPECT_EQ(Must(store->queue().Get(id)).actions.at(0).state, ProposalState::kUnknown);
  EXPECT_THAT(Must(store->queue().Get(id)).notice, testing::HasSubstr("bounced"));
  EXPECT_EQ(Must(DecideAs("ann", store->queue(), id, {}, decision::Confirm{"refund"})).state,
            MessageState::kFailed);
}

TEST_F(Backups, WhatWaitedMayHaveBeenAnsweredSinceAndSaysSo) {
  const std::string id = Drafted();
  Must(store->maintenance().BackUp(Path()));
  EXPECT_EQ(Must(store->queue().Get(id)).notice, "");
  Restore();
  EXPECT_THAT(Must(store->queue().Get(id)).notice,
              testing::HasSubstr("Check that nobody has answered"));
}

TEST_F(Backups, G8_TheReplacedStoreTellsWhatWasDoneAndErasedSince) {
  const VettedAction refund{.call = {"refund", {{"order", "1"}}}, .once_key = "order 1"};
  const std::string id = Spool();
  Must(store->jobs().FinishJob(Claim(), {.draft = "Hello\n", .actions = {refund}}, {}));
  const std::string erased = Spool("another");
  Must(store->maintenance().BackUp(Path()));
  Must(DecideAs("ann", store->queue(), id, 1, decision::Approve{"refund"}));
  Must(store->outbox().FinishDelivery(Must(store->outbox().ClaimDelivery(kLong)).value().lease,
                                      host::SendOutcome::kSent, ""));
  Must(store->maintenance().Erase(erased, "ann"));

  EXPECT_TRUE(Restore().with_hindsight);
  EXPECT_FALSE(DecideAs("ann", store->queue(), id, 1, decision::Approve{"refund"}).ok());
  EXPECT_FALSE(store->jobs().CheckNotProposedElsewhere(refund, "other").ok());
  EXPECT_EQ(StateOf(id), "pending");
  EXPECT_FALSE(store->queue().Get(erased).ok());
}

// The mail comes after the backup, so only the import brings it back.
class CatchingUp : public Backups, public testing::WithParamInterface<bool> {
 protected:
  Ticket Import(const std::string& fingerprint, const std::string& stamp) {
    Arrival arrival = ArrivalOf(fingerprint);
    arrival.imported_by = "ann";
    arrival.stamps = {stamp};
    const Spooled spooled = Must(store->spool().Add({}, "raw", {arrival})).at(0);
    if (spooled.redelivery) return {};
    Must(store->jobs().FinishJob(Claim(), {}, {}));
    return Must(store->queue().Get(spooled.id));
  }
};
INSTANTIATE_TEST_SUITE_P(Queue, CatchingUp, testing::Bool(),
                         [](const auto& test) { return test.param ? "Damaged" : "Readable"; });

TEST_P(CatchingUp, G8_BringsBackNoPurgedMailAndOffersNoSecondAnswer) {
  const bool damaged = GetParam();
  Must(store->maintenance().BackUp(Path()));
  // Only the ledger can stand in for a damaged queue.
  auto ledger = damaged ? Must(Ledger::Open(store->outbox(), StateDir())) : nullptr;
  if (ledger) Must(ledger->Follow());
  const std::string answered = Drafted();
  Must(store->outbox().FinishDelivery(Sending(answered).lease, host::SendOutcome::kSent, ""));
  const std::string purged = Spool("purged");
  Must(store->maintenance().Erase(purged, "ann"));
  if (ledger) Must(ledger->Follow());
  ledger.reset();
  store.reset();
  if (damaged)
    Must(ReplaceFile(sqlite::SqliteDatabase::PathIn(StateDir()), std::string(8192, 'x')));

  EXPECT_TRUE(Restore().with_hindsight);
  EXPECT_EQ(Import("purged", "").id, "");
  EXPECT_EQ(Import("changed by a filter", purged).id, "");
  EXPECT_EQ(Import("f", "").state, MessageState::kClosed);
  const Ticket stamped = Import("changed by the MTA", answered);
  EXPECT_EQ(stamped.state, MessageState::kClosed);
  EXPECT_THAT(stamped.notice, testing::HasSubstr("was answered"));
  EXPECT_EQ(Import("new", "").state, MessageState::kPending);

  Restore();
  EXPECT_EQ(Import("purged", "").id, "") << "a second restore forgets nothing";
  EXPECT_EQ(Import("f", "").state, MessageState::kClosed);
}

TEST_F(Backups, ADamagedStoreCanBeReplacedAndWhatIsCaughtUpCarriesANotice) {
  Must(store->maintenance().BackUp(Path()));
  store.reset();
  Must(ReplaceFile(sqlite::SqliteDatabase::PathIn(StateDir()), std::string(8192, 'x')));
  EXPECT_FALSE(Restore().with_hindsight);
  const auto notice = [&](Duration age) {
    Arrival arrival = ArrivalOf(FormatDuration(age));
    arrival.imported_by = "ann";
    arrival.delivered_at = Now() - age;
    return Must(store->queue().Get(Must(store->spool().Add({}, "raw", {arrival})).at(0).id)).notice;
  };
  EXPECT_THAT(notice(kLong), testing::HasSubstr("before the queue was restored"));
  EXPECT_EQ(notice(-kLong), "");
}

TEST_F(Backups, NothingIsOverwrittenByMistake) {
  const std::string id = Drafted();
  Must(ReplaceFile(Path("notes.txt"), "mine"));
  EXPECT_EQ(ErrorOf(store->maintenance().BackUp(Path("notes.txt"))).code, Code::kConflict);
  Must(Store::Open(Path("other"), Store::IfMissing::kCreate));
  EXPECT_EQ(ErrorOf(store->maintenance().BackUp(Path("other/mailcell.db"))).code, Code::kConflict);
  EXPECT_EQ(ErrorOf(store->maintenance().BackUp(StateDir() + "/../state/mailcell.db")).code,
            Code::kUsage);
  Must(store->maintenance().BackUp(Path()));
  Must(store->maintenance().BackUp(Path()));
  const auto refusal = [&](const std::string& name, IfPresent if_present = IfPresent::kMoveAside) {
    return ErrorOf(RestoreStore(Path(name), StateDir(), if_present)).message;
  };
  EXPECT_THAT(refusal("copy.db"), testing::HasSubstr("stop the service"));
  store.reset();
  EXPECT_THAT(refusal("copy.db", IfPresent::kRefuse), testing::HasSubstr("--replace"));
  EXPECT_THAT(refusal("notes.txt"), testing::HasSubstr("is not a backup"));
  const std::string whole = Must(ReadFile(Path()));
  Must(ReplaceFile(Path("short.db"), whole.substr(0, whole.size() / 2)));
  EXPECT_THAT(refusal("short.db"), testing::HasSubstr("short.db cannot be restored"));
  Must(ReplaceFile(Path("altered.db"), ReplaceAll(whole, "triaged", "trialed")));
  EXPECT_THAT(refusal("altered.db"), testing::HasSubstr("was altered"));
  store = Connect();
  EXPECT_EQ(StateOf(id), "pending");
}

}  // namespace
}  // namespace mailcell::storage
