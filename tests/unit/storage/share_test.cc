// The spool's limits, and whose turn it is.

#include "base/crypto.h"
#include "storage/intake/intake.h"
#include "storage/intake/steps.h"
#include "storage/queue/health.h"
#include "tests/support/store_fixture.h"

namespace mailcell::storage::intake {
namespace {

class FairShare : public StoreTest {
 protected:
  Status From(const std::string& sender, const std::string& fingerprint = NewId(),
              std::size_t bytes = 10) {
    RETURN_IF_ERROR(store->spool().Add({.sender = sender}, std::string(bytes, 'x'),
                                       {ArrivalOf(fingerprint)}, {.limits = limits}));
    return {};
  }

  // How many are triaged before the first of `sender`.
  int WaitOf(const std::string& sender) {
    for (int before = 0;; ++before) {
      const TriageJob job = Must(store->jobs().ClaimJob(kLong, 3)).value();
      Must(store->jobs().FinishJob(job.lease, {}, {}));
      if (job.message.envelope.sender == sender) return before;
    }
  }

  SpoolLimits limits{.min_free_bytes = 0};
};

TEST_F(FairShare, ANewcomerDoesNotWaitForAFlood) {
  for (int i = 0; i < 40; ++i) Must(From(fmt::format("flood+{}@example.org", i)));
  Must(From("buyer@example.org"));
  EXPECT_LE(WaitOf("buyer@example.org"), 3);
}

TEST_F(FairShare, NorForOneThatMakesUpAddresses) {
  for (int i = 0; i < 40; ++i) Must(From(fmt::format("flood{}@bulk.test", i)));
  Must(From("buyer@example.org"));
  EXPECT_LE(WaitOf("buyer@example.org"), 3);
}

TEST_F(FairShare, NorForAnImport) {
  for (int i = 0; i < 20; ++i) {
    Arrival arrival = ArrivalOf(NewId());
    arrival.imported_by = "ann";
    Must(store->spool().Add({.sender = fmt::format("a@{}.test", i)}, "raw", {arrival}));
  }
  Must(From("buyer@example.org"));
  EXPECT_LE(WaitOf("buyer@example.org"), 3);
}

TEST_F(FairShare, NewcomersDoNotStarveTheFloodEither) {
  for (int i = 0; i < 3; ++i) Must(From("flood@bulk.test"));
  int served = 0;
  for (int i = 0; i < 12; ++i) {
    Must(From(fmt::format("a@{}.test", i)));
    const TriageJob job = Must(store->jobs().ClaimJob(kLong, 3)).value();
    Must(store->jobs().FinishJob(job.lease, {}, {}));
    served += job.message.envelope.sender == "flood@bulk.test" ? 1 : 0;
  }
  EXPECT_EQ(served, 3);
}

TEST_F(FairShare, ASenderADomainAndAllEachHaveALimitAndARedeliveryStillFits) {
  limits.messages = 10;
  Must(From("flood@bulk.test", "first"));
  Must(From("Flood+x@Bulk.Test"));
  EXPECT_THAT(ErrorOf(From("flood@bulk.test")).message, testing::HasSubstr("this sender's share"));
  for (const char* other : {"a@bulk.test", "b@bulk.test", "c@bulk.test"}) Must(From(other));
  EXPECT_THAT(ErrorOf(From("d@bulk.test")).message, testing::HasSubstr("domain"));
  for (const char* other : {"", "a@1.test", "a@2.test", "a@3.test", "a@4.test"}) Must(From(other));
  EXPECT_THAT(ErrorOf(From("a@5.test")).message,
              testing::HasSubstr("the spool is full: 10 messages"));
  Must(From("flood@bulk.test", "first"));

  Must(store->jobs().FailJob(Claim(), "for good", std::nullopt));
  Must(From("a@5.test"));
  while (const auto job = Must(store->jobs().ClaimJob(kLong, 3)))
    Must(store->jobs().FinishJob(job->lease, {}, {}));
  EXPECT_EQ(Sql("SELECT count(*) AS x FROM spool_use"), "0");
}

TEST_F(FairShare, OneClientThatForgesManySendersIsStillOne) {
  limits.messages = 50;
  limits.relays = {"192.0.2.25"};
  const Intake intake(store->spool(), {{.address = "support@shop.test"}});
  const auto by = [&](const std::string& client, const std::string& sender) {
    return intake.Admit("Subject: x\r\n\r\n", FromMta{{.sender = sender, .client_address = client},
                                                      {{"support", "shop.test"}},
                                                      {.limits = limits}});
  };
  for (int i = 0; i < 10; ++i)
    Must(by(fmt::format("2001:db8::{}", i + 1), fmt::format("a@{}.test", i)));
  EXPECT_THAT(ErrorOf(by("2001:db8::ff", "a@new.test")).message,
              testing::HasSubstr("client's share"));
  Must(by("2001:db8:1::1", "buyer@example.org"));
  EXPECT_LE(WaitOf("buyer@example.org"), 3);
  for (const char* own :
       {"192.0.2.25", "::ffff:192.0.2.25", "127.0.0.1", "172.20.0.1", "fd00::1", ""})
    EXPECT_EQ(NetworkOf(own, limits.relays), "") << own;
  EXPECT_EQ(NetworkOf("::ffff:192.0.2.26", limits.relays), "192.0.2.26");
  while (const auto job = Must(store->jobs().ClaimJob(kLong, 3)))
    Must(store->jobs().FinishJob(job->lease, {}, {}));
  EXPECT_EQ(Sql("SELECT count(*) AS x FROM spool_use"), "0");
}

TEST_F(FairShare, BytesCountTooButOneMailAlwaysFits) {
  limits.bytes = 1000;
  Must(From("a@1.test", NewId(), 600));
  EXPECT_FALSE(From("a@1.test").ok());
  EXPECT_FALSE(From("a@2.test", NewId(), 401).ok());
  Must(From("a@2.test", NewId(), 400));
  EXPECT_EQ(Must(store->maintenance().ReadHealth()).spool_bytes, 1000);
}

}  // namespace
}  // namespace mailcell::storage::intake
