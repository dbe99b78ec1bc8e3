#include <sys/stat.h>

#include <atomic>
#include <thread>

#include "base/crypto.h"
#include "base/files.h"
#include "base/process.h"
#include "base/utf8.h"
#include "storage/migrations.h"
#include "storage/queue/store.h"
#include "tests/support/results.h"
#include "tests/support/reviewer.h"
#include "tests/support/store_fixture.h"

namespace mailcell::storage {
namespace {

using namespace std::literals;
using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(SqliteStore, G1_CommitsWithFullSyncToAPrivateFile) {
  EXPECT_EQ(Sql("SELECT journal_mode || synchronous || foreign_keys AS x FROM pragma_journal_mode,"
                " pragma_synchronous, pragma_foreign_keys"),
            "wal21");
  struct stat file {};
  ASSERT_EQ(stat((StateDir() + "/mailcell.db-wal").c_str(), &file), 0);
  EXPECT_EQ(file.st_mode & 0777, 0600);
}

TEST_F(StoreTest, G1_KeepsMailAndEnvelopeExactly) {
  const std::string raw = "A: b\r\n\r\n\0\xFF'; DROP TABLE mail; --"s;
  const Envelope envelope{"s@x", "127.0.0.1", "helo'", "TLSv1.3", "login", "Q1"};
  const std::string id = Must(store->spool().Add(envelope, raw, {ArrivalOf("f")})).at(0).id;
  store = Connect();
  EXPECT_EQ(Must(store->queue().RawMail(id)), raw);
  EXPECT_EQ(Must(store->queue().Get(id)).envelope, envelope);
  EXPECT_EQ(Must(store->queue().Get(id)).headers, ArrivalOf("f").headers);
}

TEST_F(StoreTest, G1_TextKeepsAnyBytesAndAnyLength) {
  // A NUL, bytes that are not UTF-8, and what those are escaped to on PostgreSQL.
  const std::string odd = "a\0b\xFF\xC3 \xEF\xB7\x90\xEF\xB7\xA0 \xEF\xBF\xBD ?1 é"s;
  const std::string endless = RandomBytes(20'000);
  const Envelope envelope{endless + '@' + RandomBytes(9000), odd, odd, odd, odd, odd};
  Arrival arrival = ArrivalOf("f");
  arrival.headers = {.from_address = "a@" + ReplaceAll(endless, "@", ""),
                     .subject = odd,
                     .message_id = endless,
                     .requester = "buyer@example.org"};
  const std::string id = Must(store->spool().Add(envelope, "raw", {arrival},
                                                 {.limits = SpoolLimits{.min_free_bytes = 0}}))
                             .at(0)
                             .id;
  EXPECT_EQ(Must(store->queue().Get(id)).envelope, envelope);
  EXPECT_EQ(Must(store->queue().Get(id)).headers, arrival.headers);
  const Lease lease = Claim();
  Must(
      store->jobs().StoreReport(lease, {.text = std::string(5000, 'x') + RepairUtf8(odd)}, {}, {}));
  Must(store->jobs().FinishJob(lease, {.draft = odd}, {}));
  EXPECT_EQ(Must(DecideAs(odd, store->queue(), id, 1, decision::Reject{odd})).reply->body, odd);
  EXPECT_EQ(Must(store->audit().Verify()).entries, 4);
}

TEST_F(StoreTest, SearchFindsTheStartsOfWordsWhateverTheirCaseAndAccents) {
  Spool();
  Must(store->jobs().StoreReport(
      Claim(), {.text = "Zoë's CAFÉ-crème, Nr. 48221/7 für Σοφος <a.b@c.test>"}, {}, {}));
  const auto finds = [&](const std::string& words) {
    return Must(store->queue().Count({.search = words})) == 1;
  };
  for (const char* words :
       {"zoe", "cafe-cre", "FÜR 482", "48221/7", "a.b@c.te", "ΣΟΦΟΣ", "order buyer", "zoe -"})
    EXPECT_TRUE(finds(words)) << words;
  for (const char* words :
       {"afe", "creme-cafe", "zoe tea", "-", "zoe OR tea", "!tea", "':*|", "caf-creme"})
    EXPECT_FALSE(finds(words)) << words;
}

TEST_F(StoreTest, G1_ARedeliveryGetsTheSameIdWithinTwoWeeks) {
  const std::string id = Spool();
  Arrival alias = ArrivalOf("f");
  alias.recipients = {"help@shop.test"};
  const auto again = Must(store->spool().Add({}, "raw", {alias, ArrivalOf("f", "billing")}));
  EXPECT_TRUE(again.at(0).redelivery && again.at(0).id == id);
  EXPECT_FALSE(again.at(1).redelivery || again.at(1).id == id);
  EXPECT_THAT(Must(store->queue().Get(id)).recipients,
              ElementsAre("support@shop.test", "help@shop.test"));
  EXPECT_EQ(Sql("SELECT count(*) AS x FROM mail"), "1");

  Sql("UPDATE messages SET received_at = received_at - 13 * 86400000");
  EXPECT_EQ(Spool(), id);
  Sql("UPDATE messages SET received_at = received_at - 2 * 86400000");
  EXPECT_NE(Spool(), id);
}

TEST_F(StoreTest, AFailedStatementUndoesTheWholeCall) {
  Sql("ALTER TABLE audit RENAME TO mislaid");
  EXPECT_THAT(ErrorOf(store->spool().Add({}, "raw", {ArrivalOf("f")})).message, HasSubstr("audit"));
  EXPECT_EQ(Sql("SELECT (SELECT count(*) FROM mail) + (SELECT count(*) FROM messages) AS x"), "0");
  Sql("ALTER TABLE mislaid RENAME TO audit");
  EXPECT_EQ(StateOf(Spool()), "spooled");
}

// Or work that a claim has put off could be due again in the same claim, without end.
TEST_F(StoreTest, TheClockStandsStillInATransaction) {
  Must(Must(OpenDatabase(storage.service))->Write([](Transaction& tx) {
    const std::int64_t began = tx.now();
    std::this_thread::sleep_for(20ms);
    EXPECT_EQ(tx.First(fmt::format("SELECT {} AS now", tx.dialect().clock)).value().Integer("now"),
              began);
    return Status();
  }));
}

TEST_F(StoreTest, NewWorkWakesAnotherConnection) {
  const std::unique_ptr<Store> other = Connect();
  const Fd triage = Must(other->jobs().Watch(Work::kTriage));
  const Fd dispatch = Must(other->outbox().Watch(Work::kDispatch));
  EXPECT_FALSE(WaitReadable(triage.get(), Deadline()));
  const std::string id = Drafted();
  EXPECT_TRUE(WaitReadable(triage.get(), DeadlineAfter(1min)));
  EXPECT_FALSE(WaitReadable(dispatch.get(), Deadline()));
  Must(DecideAs("ann", store->queue(), id, 1, decision::Approve{}));
  EXPECT_TRUE(WaitReadable(dispatch.get(), DeadlineAfter(1min)));
}

TEST_F(StoreTest, ALeaseIsExclusiveUntilItLapsesAndThenFenced) {
  const std::string id = Spool();
  const Lease late = Claim(kLapsed);
  const Lease current = Claim(kLapsed);
  Must(store->jobs().Renew({late, current}, kLong));
  EXPECT_FALSE(Must(store->jobs().ClaimJob(kLong, 3)));
  EXPECT_EQ(StateOf(id), "triaging");
  EXPECT_EQ(ErrorOf(store->jobs().StoreReport(late, {}, {}, {})).code, Code::kConflict);
  EXPECT_EQ(ErrorOf(store->jobs().FinishJob(late, {}, {})).code, Code::kConflict);
  Must(store->jobs().FinishJob(current, {}, {}));
  EXPECT_EQ(StateOf(id), "pending");
  EXPECT_EQ(Must(store->jobs().TimeUntilDue(Work::kTriage)), std::nullopt);
}

TEST_F(StoreTest, AMessageThatKeepsKillingItsWorkerFails) {
  const std::string id = Spool();
  for (int attempt = 0; attempt < 3; ++attempt) Claim(kLapsed);
  EXPECT_FALSE(Must(store->jobs().ClaimJob(kLong, 3)));
  const QueueRow message = Must(store->queue().List()).at(0);
  EXPECT_EQ(message.state, MessageState::kFailed);
  EXPECT_THAT(message.problem, HasSubstr("stopped while it was triaging"));

  Must(DecideAs("ann", store->queue(), id, {}, decision::Retry{}));
  EXPECT_EQ(Must(store->jobs().ClaimJob(kLong, 3))->attempt, 1);
}

TEST_F(StoreTest, AFaultOfTheHostCostsNoAttempt) {
  const std::string id = Spool();
  for (int i = 0; i < 5; ++i) Must(store->jobs().PostponeJob(Claim(), "no image", {}));
  EXPECT_EQ(Must(store->queue().Get(id)).problem, "no image");
  const TriageJob job = *Must(store->jobs().ClaimJob(kLong, 3));
  EXPECT_EQ(job.attempt, 1);
  Must(store->jobs().FailJob(job.lease, "crashed", kLong));
  EXPECT_FALSE(Must(store->jobs().ClaimJob(kLong, 3)));
  EXPECT_GT(Must(store->jobs().TimeUntilDue(Work::kTriage)), 50min);
}

TEST_F(StoreTest, APersonCanAnswerAMessageThatFailed) {
  const std::string id = Spool();
  EXPECT_THAT(ErrorOf(DecideAs("ann", store->queue(), id, 0, decision::Edit{"Hi"})).message,
              HasSubstr("not been triaged"));
  Must(store->jobs().FailJob(Claim(), "crashed", std::nullopt));
  EXPECT_THAT(ErrorOf(DecideAs("ann", store->queue(), id, 0, decision::Approve{})).message,
              HasSubstr("has no draft"));
  EXPECT_EQ(Must(DecideAs("ann", store->queue(), id, 0, decision::Edit{"Hi"})).state,
            MessageState::kPending);
  EXPECT_EQ(Sending(id).message.reply->body, "Hi");
}

TEST_F(StoreTest, G6_WithoutARequesterThereIsNoReply) {
  Arrival arrival = ArrivalOf("f");
  arrival.headers.requester.clear();
  const std::string id = Must(store->spool().Add({}, "raw", {arrival})).at(0).id;
  Must(store->jobs().FinishJob(Claim(), {.draft = "Hello"}, {}));
  EXPECT_FALSE(Must(store->queue().Get(id)).reply);
  EXPECT_THAT(ErrorOf(DecideAs("ann", store->queue(), id, 1, decision::Edit{"Hi"})).message,
              HasSubstr("no address"));
}

TEST_F(StoreTest, G8_OnlyTheApprovedRevisionIsHandedOut) {
  const std::string id = Drafted();
  EXPECT_TRUE(NothingToSend());
  Must(DecideAs("ann", store->queue(), id, 1, decision::Approve{}));
  EXPECT_EQ(Must(DecideAs("bob", store->queue(), id, 1, decision::Edit{"Changed"})).revision, 2);
  EXPECT_TRUE(NothingToSend());
  EXPECT_THAT(ErrorOf(DecideAs("ann", store->queue(), id, 1, decision::Approve{})).message,
              HasSubstr("at revision 2, not 1"));
  EXPECT_EQ(ErrorOf(DecideAs("ann", store->queue(), id, 1, decision::Edit{"Mine"})).code,
            Code::kConflict);

  Must(DecideAs("cy", store->queue(), id, 2, decision::Approve{}));
  const Delivery delivery = *Must(store->outbox().ClaimDelivery(kLong));
  EXPECT_EQ(delivery.message.reply->body + delivery.message.reply->approved_by(), "Changedcy");
  EXPECT_TRUE(NothingToSend());
  EXPECT_THAT(ErrorOf(DecideAs("bob", store->queue(), id, 2, decision::Edit{"Late"})).message,
              HasSubstr("is being sent"));
  EXPECT_THAT(ErrorOf(DecideAs("bob", store->queue(), id, 2, decision::Reject{""})).message,
              HasSubstr("is being sent"));
  Must(store->outbox().FinishDelivery(delivery.lease, host::SendOutcome::kSent, "250"));
  EXPECT_EQ(StateOf(id), "done");
  EXPECT_TRUE(Must(store->spool().IsOwnReply(delivery.header_id)));
  EXPECT_THAT(Must(store->queue().List()), testing::IsEmpty());
  EXPECT_THAT(Events(id),
              ElementsAre("spooled", "triaged", "approved by ann", "approval_voided by bob",
                          "edited by bob", "approved by cy", "sending", "sent"));
}

TEST_F(StoreTest, G8_AnOutboxRowAloneSendsNothing) {
  Drafted();
  Sql("INSERT INTO outbox (id, header_id, due_at) SELECT id, '<x@y>', 0 FROM proposals");
  EXPECT_TRUE(NothingToSend());
}

TEST_F(StoreTest, G8_RejectingStopsAnApprovedReply) {
  const std::string id = Drafted();
  Must(DecideAs("ann", store->queue(), id, 1, decision::Approve{}));
  EXPECT_EQ(Must(DecideAs("bob", store->queue(), id, 1, decision::Reject{"wrong"})).state,
            MessageState::kRejected);
  EXPECT_TRUE(NothingToSend());
  EXPECT_FALSE(DecideAs("ann", store->queue(), id, 1, decision::Approve{}).ok());
  EXPECT_FALSE(DecideAs("ann", store->queue(), id, {}, decision::Retry{.send_again = true}).ok());
}

TEST_F(StoreTest, G8_OfRacingApprovalsOneWins) {
  const std::string id = Drafted();
  std::atomic<int> won = 0;
  {
    std::vector<std::jthread> reviewers;
    reviewers.reserve(8);
    for (int i = 0; i < 8; ++i) {
      reviewers.emplace_back([&, own = Connect()] {
        won += DecideAs("ann", own->queue(), id, 1, decision::Approve{}).ok() ? 1 : 0;
      });
    }
  }
  EXPECT_EQ(won, 1);
}

TEST_F(StoreTest, G8_ALapsedSendIsUnknownAndRepeatsOnlyOnAPersonsWord) {
  const std::string id = Drafted();
  const Delivery first = Sending(id, kLapsed);
  EXPECT_TRUE(NothingToSend());
  EXPECT_EQ(Must(store->queue().Get(id)).reply->state, ProposalState::kUnknown);
  EXPECT_EQ(StateOf(id), "failed");
  EXPECT_FALSE(store->outbox().FinishDelivery(first.lease, host::SendOutcome::kTryLater, "").ok());
  EXPECT_FALSE(DecideAs("ann", store->queue(), id, 1, decision::Edit{"Again"}).ok());
  EXPECT_EQ(ErrorOf(DecideAs("ann", store->queue(), id, {}, decision::Retry{})).reason,
            Reason::kMayHaveHappened);
  Must(DecideAs("ann", store->queue(), id, {}, decision::Retry{.send_again = true}));
  EXPECT_EQ(Must(store->outbox().ClaimDelivery(kLong))->header_id, first.header_id);
}

TEST_F(StoreTest, AnIdPrefixMustNameOneMessage) {
  std::vector<std::string> ids;
  ids.reserve(17);
  for (int i = 0; i < 17; ++i) ids.push_back(Spool(std::to_string(i)));
  EXPECT_EQ(Must(store->queue().ResolveId(ids[0].substr(0, 12))), ids[0]);
  const std::string shared =
      Sql("SELECT substr(id, 1, 1) AS x FROM messages GROUP BY x HAVING count(*) > 1");
  EXPECT_THAT(ErrorOf(store->queue().ResolveId(shared)).message, HasSubstr("several ids"));
  EXPECT_EQ(ErrorOf(store->queue().ResolveId("%")).code, Code::kNotFound);
  EXPECT_EQ(ErrorOf(store->queue().ResolveId("")).code, Code::kUsage);
}

TEST_F(StoreTest, TheAuditChainShowsTamperingButAllowsErasure) {
  Sending(Drafted());
  const std::string head = Must(store->audit().Verify()).hash;
  Sql("UPDATE audit SET detail = NULL, salt = NULL WHERE seq = 1");
  EXPECT_EQ(Must(store->audit().Verify()).hash, head);
  Sql("UPDATE audit SET actor = 'bob' WHERE seq = 4");
  EXPECT_EQ(ErrorOf(store->audit().Verify()).message, "audit entry 4 was altered");
  Sql("UPDATE audit SET detail = '{}' WHERE seq = 3");
  EXPECT_EQ(ErrorOf(store->audit().Verify()).message, "audit entry 3 was altered");
  Sql("DELETE FROM audit WHERE seq = 2");
  EXPECT_EQ(ErrorOf(store->audit().Verify()).message, "audit entry 2 is missing");
}

TEST_F(SqliteStore, MigrationsRunOnceWholeAndNeverBackwards) {
  const std::string id = Drafted();
  const auto database = Must(sqlite::SqliteDatabase::Open(StateDir()));
  std::vector<EmbeddedFile> scripts(Migrations().begin(), Migrations().end());
  scripts.push_back({"good", "CREATE TABLE added AS SELECT id FROM messages;"});
  scripts.push_back({"bad", "CREATE TABLE;"});
  EXPECT_FALSE(Migrate(*database, scripts).ok());
  EXPECT_EQ(Must(Connect()->queue().Get(id)).reply->body, "Hello\n");

  scripts.pop_back();
  Must(Migrate(*database, scripts));
  Must(Migrate(*database, scripts));
  EXPECT_EQ(Sql("SELECT id AS x FROM added"), id);
  EXPECT_THAT(ErrorOf(Store::Open(StateDir(), Store::IfMissing::kFail)).message,
              HasSubstr("upgrade mailcell"));
}

TEST(Migrations, AreNumberedWithoutGaps) {
  std::size_t number = kFirstSchema;
  for (const EmbeddedFile& script : Migrations()) {
    EXPECT_THAT(std::string(script.name), testing::StartsWith(fmt::format("{:04}_", ++number)));
  }
  EXPECT_GT(number, kFirstSchema);
}

}  // namespace
}  // namespace mailcell::storage
