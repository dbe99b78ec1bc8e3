// Several hosts do the same thing at once. On PostgreSQL only the store's own locks keep them
// apart.
#include <atomic>
#include <barrier>
#include <mutex>
#include <thread>

#include "storage/queue/health.h"
#include "tests/support/reviewer.h"
#include "tests/support/store_fixture.h"

namespace mailcell::storage {
namespace {

class Races : public StoreTest {
 protected:
  static constexpr int kHosts = 6;
  static constexpr int kRounds = 10;

  Races() {
    while (hosts_.size() < kHosts) hosts_.push_back(Connect());
  }

  // Returns how many succeeded. The others must have met a conflict.
  int AtOnce(const std::function<Status(Store&, int)>& act) {
    std::barrier start(kHosts);
    std::atomic<int> successes = 0;
    std::vector<std::jthread> threads;
    threads.reserve(kHosts);
    for (int host = 0; const auto& own : hosts_) {
      threads.emplace_back([&, number = host++] {
        start.arrive_and_wait();
        const Status status = act(*own, number);
        if (status.ok()) {
          ++successes;
        } else {
          EXPECT_EQ(status.error().code, Code::kConflict) << status.error().message;
        }
      });
    }
    threads.clear();
    return successes;
  }

  template <typename T>
  static Status Outcome(const Result<T>& result) {
    return result.ok() ? Status() : result.error();
  }
  template <typename T>
  static Status Got(const Result<std::optional<T>>& result) {
    return result.ok() && !*result ? Error{Code::kConflict, "nothing"} : Outcome(result);
  }

  std::string WithRefund(const std::string& once_key, const std::string& fingerprint) {
    std::string id = Spool(fingerprint);
    Must(store->jobs().FinishJob(Claim(), {.actions = {{.call = {"refund"}, .once_key = once_key}}},
                                 {}));
    return id;
  }

  void TearDown() override { Must(store->audit().Verify()); }

 private:
  std::vector<std::unique_ptr<Store>> hosts_;
};

TEST_F(Races, G1_AMailThatReachesEveryHostIsStoredOnce) {
  for (int round = 0; round < kRounds; ++round) {
    EXPECT_EQ(AtOnce([&](Store& own, int) {
                return Outcome(own.spool().Add({}, "raw", {ArrivalOf(std::to_string(round))}));
              }),
              kHosts);
  }
  EXPECT_EQ(Must(store->queue().Count({})), kRounds);
  EXPECT_EQ(Must(store->maintenance().ReadHealth()).spool_messages, kRounds);
}

TEST_F(Races, OfOneCustomersMailsOnlyTheLastIsFresh) {
  AtOnce([&](Store& own, int host) {
    return Outcome(own.spool().Add({}, "raw", {ArrivalOf(std::to_string(host))}));
  });
  EXPECT_EQ(Sql("SELECT count(*) AS x FROM messages WHERE newer_id = ''"), "1");
}

TEST_F(Races, AJobGoesToOneWorkerAndALateOneStoresNothing) {
  for (int round = 0; round < kRounds; ++round) {
    const std::string id = Spool(std::to_string(round));
    const Lease late = Claim(kLapsed);
    // The late worker and those who take over race for the one result.
    EXPECT_EQ(AtOnce([&](Store& own, int host) -> Status {
                if (host == 0) return own.jobs().FinishJob(late, {.draft = "late"}, {});
                const auto job = own.jobs().ClaimJob(kLong, 3);
                RETURN_IF_ERROR(Got(job));
                return own.jobs().FinishJob((*job)->lease, {.draft = "in time"}, {});
              }),
              1);
    EXPECT_EQ(Must(store->queue().Get(id)).revision, 1);
  }
  EXPECT_EQ(Sql("SELECT count(*) AS x FROM spool_use"), "0");
}

TEST_F(Races, G8_OneApprovalOrEditWinsAndOneDispatcherSends) {
  for (int round = 0; round < kRounds; ++round) {
    const std::string id = Spool(std::to_string(round));
    Must(store->jobs().FinishJob(Claim(), {.draft = "Hello"}, {}));
    EXPECT_EQ(AtOnce([&](Store& own, int) {
                return Outcome(DecideAs("ann", own.queue(), id, 1, decision::Edit{.body = "Hi"}));
              }),
              1);
    EXPECT_EQ(AtOnce([&](Store& own, int) {
                return Outcome(DecideAs("ann", own.queue(), id, 2, decision::Approve{}));
              }),
              1);
    EXPECT_EQ(AtOnce([&](Store& own, int) { return Got(own.outbox().ClaimDelivery(kLong)); }), 1);
  }
}

TEST_F(Races, G8_WhatIsBeingSentCannotAlsoBeRejected) {
  for (int round = 0; round < kRounds; ++round) {
    const std::string id = Spool(std::to_string(round));
    Must(store->jobs().FinishJob(Claim(), {.draft = "Hello"}, {}));
    Must(DecideAs("ann", store->queue(), id, 1, decision::Approve{}));
    EXPECT_EQ(AtOnce([&](Store& own, int host) {
                return host % 2 == 0
                           ? Got(own.outbox().ClaimDelivery(kLong))
                           : Outcome(DecideAs("bob", own.queue(), id, 1, decision::Reject{""}));
              }),
              1);
  }
}

TEST_F(Races, G8_OneOfTheRefundsForOneOrderIsApproved) {
  for (int round = 0; round < kRounds; ++round) {
    std::vector<std::string> ids;
    while (ids.size() < kHosts)
      ids.push_back(WithRefund(std::to_string(round), fmt::format("{} {}", round, ids.size())));
    EXPECT_EQ(AtOnce([&](Store& own, int host) {
                return Outcome(DecideAs("ann", own.queue(), ids.at(static_cast<std::size_t>(host)),
                                        1, decision::Approve{"refund"}));
              }),
              1);
  }
}

TEST_F(Races, OneCustomersActionsRunOneAtATime) {
  for (int host = 0; host < kHosts; ++host)
    Must(DecideAs("ann", store->queue(), WithRefund("", std::to_string(host)), 1,
                  decision::Approve{"refund"}));
  EXPECT_EQ(AtOnce([&](Store& own, int) { return Got(own.outbox().ClaimDelivery(kLong)); }), 1);
}

TEST_F(Races, OneHostTakesEachStepOfAChore) {
  for (int round = 0; round < kRounds; ++round) {
    const std::string from = Must(store->outbox().Cursor("digest"));
    EXPECT_EQ(AtOnce([&](Store& own, int) {
                return own.outbox().MoveCursor("digest", from, from + '.');
              }),
              1);
  }
}

TEST_F(Races, AMailGoesWithTheLastOfItsMessages) {
  std::vector<Arrival> arrivals;
  while (arrivals.size() < kHosts)
    arrivals.push_back(ArrivalOf("f", std::to_string(arrivals.size())));
  const std::vector<Spooled> spooled = Must(store->spool().Add({}, "raw", arrivals));
  EXPECT_EQ(AtOnce([&](Store& own, int host) {
              return own.maintenance().Erase(spooled.at(static_cast<std::size_t>(host)).id, "ann");
            }),
            kHosts);
  EXPECT_EQ(Sql("SELECT count(*) AS x FROM mail"), "0");
}

}  // namespace
}  // namespace mailcell::storage
