// Failed logins are counted in the store.
#include <atomic>
#include <csignal>
#include <thread>

#include "storage/queue/account_store.h"
#include "storage/queue/steps.h"
#include "tests/system/web/web_site.h"

namespace mailcell::approval::web {
namespace {

class Guessing : public WebTest {
 protected:
  void SetUp() override {
    Configure();
    AddAccount({"ann"});
    accounts = Must(storage::AccountStore::Open(site.storage));
  }

  std::optional<Duration> Wait(const std::string& name, const std::string& client) const {
    return Must(accounts->CountAttempt(name, client, "a new browser")).wait;
  }
  void UseUp(int count, const std::string& name, const std::string& client) const {
    for (int i = 0; i < count; ++i) {
      const std::string number = std::to_string(i);
      EXPECT_FALSE(Wait(name.empty() ? number : name, client.empty() ? number : client)) << i;
    }
  }
  // As if the clock had moved on by so much.
  void Pass(Duration time) const {
    Must(Must(storage::OpenDatabase(site.storage))->Write([&](storage::Transaction& tx) {
      tx.Run("UPDATE login_failures SET failed_at = failed_at - ?1", {time.count()});
      return Status();
    }));
  }

  std::unique_ptr<storage::AccountStore> accounts;
};

TEST_F(Guessing, IsLimitedByNameAndClientAndLapses) {
  UseUp(5, "ann", "guesser");
  EXPECT_TRUE(Wait("ann", "guesser"));
  UseUp(25, "", "guesser");
  EXPECT_TRUE(Wait("bob", "guesser"));
  UseUp(95, "ann", "");
  EXPECT_TRUE(Wait("ann", "yet another"));
  EXPECT_FALSE(Wait("bob", "yet another"));
  Pass(std::chrono::minutes(10));
  EXPECT_LE(Wait("ann", "guesser").value(), std::chrono::minutes(5));
  Pass(std::chrono::minutes(5));
  EXPECT_FALSE(Wait("ann", "guesser"));
  EXPECT_EQ(Must(Must(storage::OpenDatabase(site.storage))->Read([](storage::Transaction& tx) {
              return Result<std::size_t>(tx.Run("SELECT id FROM login_failures").size());
            })),
            1);
}

TEST_F(Guessing, IsCountedOverARestartAndLocksOutNoKnownBrowser) {
  site.StartService("web");
  DeskClient ann = LoggedIn();
  DeskClient stranger(port);
  for (int i = 0; i < 5; ++i) EXPECT_EQ(stranger.LogIn("ann", "wrong").status, 403);
  site.StopService(SIGTERM);
  site.StartService("web");
  EXPECT_EQ(stranger.LogIn("ann", kPassword).status, 429);
  UseUp(95, "ann", "");
  EXPECT_EQ(ann.LogIn("ann", kPassword).status, 303);
  EXPECT_EQ(stranger.LogIn("ann", kPassword).status, 429);

  for (int i = 0; i < 5; ++i) EXPECT_EQ(ann.LogIn("ann", "wrong").status, 403);
  EXPECT_EQ(ann.LogIn("ann", kPassword).status, 429);
  EXPECT_TRUE(site.Run({"account", "passwd", "ann"}, "another long one\n").exit.succeeded());
  EXPECT_EQ(ann.LogIn("ann", "another long one").status, 303);
}

TEST_F(Guessing, AtSeveralDesksAtOnceIsAllCounted) {
  std::atomic<int> admitted = 0;
  std::vector<std::jthread> desks(6);
  for (std::jthread& desk : desks) {
    desk = std::jthread([&] {
      const auto own = Must(storage::AccountStore::Open(site.storage));
      for (int i = 0; i < 25; ++i)
        admitted += Must(own->CountAttempt("ann", NewId(), "a new browser")).wait ? 0 : 1;
    });
  }
  desks.clear();
  EXPECT_EQ(admitted, 100);
}

TEST_F(Guessing, AClockSetBackLocksOutForNoLongerThanUsual) {
  UseUp(5, "ann", "home");
  Pass(-std::chrono::days(365));
  EXPECT_LE(Wait("ann", "home").value(), std::chrono::minutes(15));
  Pass(std::chrono::minutes(15));
  EXPECT_FALSE(Wait("ann", "home"));
}

TEST_F(Guessing, APasswordTypedAsTheNameIsNotKept) {
  const std::string typed = "correct horse battery";
  UseUp(5, typed, "home");
  EXPECT_TRUE(Wait(typed, "home"));
  const std::string stored = EverythingIn(site.storage);
  for (const std::string& trace : {typed, Sha256Hex(typed).substr(0, 12)})
    EXPECT_EQ(stored.find(trace), std::string::npos) << trace;
}

}  // namespace
}  // namespace mailcell::approval::web
