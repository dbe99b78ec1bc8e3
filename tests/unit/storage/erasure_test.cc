// Erasure, judged by the bytes that are left in the files.

#include "storage/queue/erasure.h"

#include "base/crypto.h"
#include "base/process.h"
#include "tests/support/reviewer.h"
#include "tests/support/store_fixture.h"

namespace mailcell::storage {
namespace {

class Erasure : public StoreTest {
 protected:
  // Puts `word` into every place that holds anything of a mail, and takes the mail to its end.
  std::string Answered(const std::string& word, const std::string& fingerprint) {
    const std::string address = word + "@example.org";
    Arrival arrival = ArrivalOf(fingerprint);
    arrival.headers = {.from_name = word,
                       .from_address = address,
                       .subject = word,
                       .message_id = '<' + word + fingerprint + "@x>",
                       .requester = address};
    std::string raw;
    while (raw.size() < 9000)
      raw += fmt::format("{} {}", word, fingerprint);  // Onto overflow pages.
    const GateWait visit{NewId()};
    std::string id =
        Must(store->spool().Add({.sender = address, .helo = word}, raw, {arrival}, {.gate = visit}))
            .at(0)
            .id;
    Lease lease = Claim();
    Must(store->jobs().Record(lease, {"lookup", {{"call", word}}}));
    Must(store->jobs().StoreReport(lease,
                                   {.subject = word, .text = word + " DE89370400440532013000"},
                                   {{.where = word, .png = word}}, {}));
    Must(store->spool().DecideGate(visit, false));
    Must(store->jobs().FinishJob(
        Claim(),
        {.triage = {.category = "refund", .summary = word, .fields = {{"invoice", word}}},
         .draft = word,
         .actions = {Refund(word + fingerprint)}},
        {}));
    Must(DecideAs("ann", store->queue(), id, 1,
                  decision::Edit{.body = "Dear " + word, .attach = {{word + ".txt", word}}}));
    Must(DecideAs("ann", store->queue(), id, {}, decision::Recategorise{"other"}));
    for (const char* proposal : {"refund", "reply"}) {
      Must(DecideAs("ann", store->queue(), id, 2, decision::Approve{proposal, "known to " + word}));
      Must(store->outbox().FinishDelivery(Must(store->outbox().ClaimDelivery(kLong)).value().lease,
                                          host::SendOutcome::kSent, word));
    }
    return id;
  }

  static VettedAction Refund(const std::string& order) {
    return {.call = {"refund", {{"order", order}}}, .once_key = order};
  }

  bool OnDisk(std::string_view word) const {
    return Contains(ToLower(EverythingIn(storage.owner)), word);
  }

  std::vector<std::string> Found(const std::string& spelling) {
    std::vector<std::string> ids;
    for (const QueueRow& message : Must(store->maintenance().PlanErasure({{spelling}})).messages)
      ids.push_back(message.id);
    return ids;
  }
};

TEST_F(Erasure, LeavesNoByteOfTheSenderAndAllOfTheOthersAndAChainThatVerifies) {
  std::vector<std::string> theirs;
  for (int i = 0; i < 15; ++i) {
    theirs.push_back(Answered("zqxjkvforgetme", std::to_string(i)));
    Answered("keepme", "k" + std::to_string(i));
  }
  const AuditHead before = Must(store->audit().Verify());
  ASSERT_TRUE(OnDisk("qxjkvforgetme"));
  ASSERT_THAT(Found("zqxjkvforgetme@example.org"), testing::UnorderedElementsAreArray(theirs));
  for (const std::string& id : theirs) Must(store->maintenance().Erase(id, "ann"));
  Must(store->maintenance().Compact());

  // Without its start, which the search index shares with the word before.
  EXPECT_FALSE(OnDisk("qxjkvforgetme"));
  EXPECT_EQ(Must(store->queue().Count({.with_finished = true, .search = "keepme"})), 15);
  const AuditHead after = Must(store->audit().Verify(before.hash));
  EXPECT_EQ(after.entries, before.entries + 15);
  EXPECT_EQ(after.erased, before.entries / 2);
  EXPECT_EQ(Events(theirs[0]).back(), "erased by ann");
}

TEST_F(Erasure, G8_AnActionThatMayRunOnceStaysDoneAndAnImportDoesNotBringTheMailBack) {
  Must(store->maintenance().Erase(Answered("buyer", "1"), "ann"));
  EXPECT_THAT(ErrorOf(store->jobs().CheckNotProposedElsewhere(Refund("buyer1"), "other")).message,
              testing::HasSubstr("erased"));
  Must(store->jobs().CheckNotProposedElsewhere(Refund("buyer2"), "other"));
  Arrival arrival = ArrivalOf("1");
  arrival.imported_by = "ann";
  EXPECT_TRUE(Must(store->spool().Add({}, "raw", {arrival})).at(0).redelivery);
  EXPECT_EQ(Must(store->queue().Count({.with_finished = true})), 0);
}

TEST_F(Erasure, FindsCopiesAndBouncesButOnlyNamesOtherPeoplesMail) {
  const std::string id = Answered("buyer", "1");
  const std::string copy = Must(store->spool().Add({}, Must(store->queue().RawMail(id)),
                                                   {{.mailbox = "billing", .fingerprint = "1"}}))
                               .at(0)
                               .id;
  Must(store->jobs().FinishJob(Claim(), {}, {}));
  const std::string bounce =
      Must(
          store->spool().Add(
              {}, "bounce",
              {{.mailbox = "support", .fingerprint = "b", .headers = {.origin = Origin::kBounce}}}))
          .at(0)
          .id;
  Must(store->jobs().StoreReport(
      Claim(),
      {.bounced = {Sql(
           "SELECT header_id AS x FROM outbox JOIN proposals USING (id) WHERE kind = 'reply'")}},
      {}, {}));
  const std::string forward = Must(store->spool().Add({}, "From: Buyer@Example.org",
                                                      {{.mailbox = "support", .fingerprint = "f"}}))
                                  .at(0)
                                  .id;

  EXPECT_THAT(Found("buyer@example.org"), testing::UnorderedElementsAre(id, copy, bounce));
  EXPECT_THAT(Must(store->maintenance().PlanErasure({{"buyer@example.org"}})).mentioned_in,
              testing::Contains(forward));
  EXPECT_THAT(Found("@ample.org"), testing::IsEmpty());
  EXPECT_THAT(Found("%@example.org"), testing::IsEmpty());
}

TEST_F(Erasure, G8_WaitsForWhatIsBeingSent) {
  const std::string id = Drafted();
  Sending(id);
  EXPECT_EQ(ErrorOf(store->maintenance().Erase(id, "ann")).code, Code::kConflict);
}

TEST_F(Erasure, RetentionCountsFromTheFinishAndSparesWhatIsOpen) {
  const std::string old = Answered("zqxjkvancient", "1");
  const std::string reopened = Answered("reopened", "2");
  Sql("UPDATE messages SET finished_at = finished_at - 34560000000, received_at = 0");
  Must(DecideAs("ann", store->queue(), reopened, {}, decision::Reopen{}));
  Answered("recent", "3");
  Sql("UPDATE messages SET received_at = 0");
  EXPECT_EQ(Must(store->maintenance().EraseExpired(std::chrono::days(365), 10, "mailcell")), 1);
  Must(store->maintenance().SweepErased());
  EXPECT_EQ(ErrorOf(store->queue().Get(old)).code, Code::kNotFound);
  EXPECT_EQ(Must(store->queue().Count({.with_finished = true})), 2);
  EXPECT_EQ(
      Sql(OnPostgres() ? "SELECT count(*) AS x FROM search WHERE instr(words, 'qxjkvancient') > 0"
                       : "SELECT count(*) AS x FROM search_data WHERE instr(block, "
                         "CAST('qxjkvancient' AS BLOB))"),
      "0");
}

}  // namespace
}  // namespace mailcell::storage
