// The pool of real cells: what it holds while nothing happens.

#include <unistd.h>

#include <atomic>
#include <csignal>

#include "app/config/config.h"
#include "sandbox/cell_pool.h"
#include "sandbox/vmm/vmm_memory.h"
#include "tests/support/site.h"
#include "triage/detonation.h"

namespace mailcell::sandbox::vmm {
namespace {

class Pool : public testing::Test {
 protected:
  void Open(const std::string& keys) {
    site.sandbox_keys += keys;
    site.WriteConfig();
    sandbox = Must(app::LoadConfig(site.Path("mailcell.toml"))).sandbox;
    factory = Must(CellFactory::Open(sandbox));
  }
  void Fill() {
    pool.emplace(*factory, sandbox, [this] {
      ++asked;
      return idle.load();
    });
  }
  std::string Tell(std::string_view order) {
    return Must(triage::Detonate(Must(pool->Take()), sandbox, {}, MailAbout(order))).report.text;
  }

  Site site{Site::Guest::kProbe};
  SandboxSettings sandbox;
  std::unique_ptr<CellFactory> factory;
  std::atomic<bool> idle = false;
  std::atomic<int> asked = 0;
  std::optional<CellPool> pool;
};

TEST_F(Pool, UsesNoProcessorTime) {
  Open("pool = 2");
  Fill();
  WaitFor("a full pool", [&] { return pool->stock().cells == 2; });
  const int vmm = Descendants(getpid(), VmmName()).at(0);
  const std::int64_t before = CpuNanoseconds(vmm);
  ASSERT_GT(before, 0);
  std::this_thread::sleep_for(std::chrono::seconds(1));
  EXPECT_EQ(CpuNanoseconds(vmm), before);
  EXPECT_THAT(Tell("behave"), testing::HasSubstr("48221"));
}

TEST_F(Pool, RehearsesOnlyWhileTheMachineIsIdle) {
  Open("pool = 1");
  Fill();
  WaitFor("the pool to ask twice", [&] { return asked >= 2; });
  EXPECT_EQ(pool->stock().rehearsed, 0);
  EXPECT_EQ(Tell("count rehearsals"), "1") << "only that before the snapshot";
  idle = true;
  WaitFor("a rehearsal", [&] { return pool->stock().rehearsed == 1; });
  EXPECT_EQ(Tell("count rehearsals"), "2");
}

TEST_F(Pool, PassesNoCellOverForEver) {
  Open("pool = 2");
  idle = true;
  Fill();
  const auto rehearsed = [&] { return pool->stock().rehearsed == 2; };
  WaitFor("two rehearsals", rehearsed);
  const std::vector<int> first = Descendants(getpid(), VmmName());
  ASSERT_EQ(first.size(), 2);
  for (int i = 0; i < 2; ++i) {
    Must(pool->Take());
    WaitFor("another rehearsal", rehearsed);
  }
  EXPECT_EQ(std::ranges::count_if(first, IsRunning), 0);
}

TEST_F(Pool, RehearsesTheOldestCellFirst) {
  Open("pool = 2");
  pool.emplace(*factory, sandbox, [this] { return idle.exchange(false); });
  const auto full = [&] { return pool->stock().cells == 2; };
  WaitFor("a full pool", full);
  const std::vector<int> first = Descendants(getpid(), VmmName());
  ASSERT_EQ(first.size(), 2);
  for (int i = 0; i < 2; ++i) {
    idle = true;
    WaitFor("one rehearsal", [&] { return pool->stock().rehearsed == 1; });
    Must(pool->Take());
    WaitFor("a full pool", full);
  }
  EXPECT_EQ(std::ranges::count_if(first, IsRunning), 0);
}

TEST_F(Pool, ReplacesEachWaitingCellThatDies) {
  Open("pool = 1");
  Fill();
  const auto kill_and_await = [&](const std::function<bool()>& ready) {
    WaitFor("a full pool", ready);
    const int vmm = Descendants(getpid(), VmmName()).at(0);
    ASSERT_EQ(kill(vmm, SIGKILL), 0);
    WaitFor("another", [&] {
      const std::vector<int> vmms = Descendants(getpid(), VmmName());
      return vmms.size() == 1 && vmms.front() != vmm && ready();
    });
  };
  for (int i = 0; i < 3; ++i) kill_and_await([&] { return pool->stock().cells == 1; });
  idle = true;
  kill_and_await([&] { return pool->stock().rehearsed == 1; });
  EXPECT_EQ(Tell("count rehearsals"), "2");
}

TEST_F(Pool, KeepsWithinItsMemory) {
  Open("pool = 8\npool_memory = '64MB'");
  Fill();
  WaitFor("the pool to stop growing", [&] { return asked >= 2; });
  const std::vector<int> vmms = Descendants(getpid(), VmmName());
  std::size_t total = 0;
  for (const int vmm : vmms) total += Must(PrivateBytesOf(vmm));
  EXPECT_THAT(vmms.size(), testing::AllOf(testing::Ge(2), testing::Lt(8)));
  EXPECT_LE(total, 64 << 20);
  EXPECT_EQ(pool->stock().private_bytes, total);
}

TEST_F(Pool, WithRoomForNoCellStillServes) {
  Open("pool_memory = '1MB'");
  Fill();
  EXPECT_THAT(Tell("behave"), testing::HasSubstr("48221"));
  EXPECT_EQ(pool->stock().cells, 0);
}

}  // namespace
}  // namespace mailcell::sandbox::vmm
