// Writers that share a commit keep their own outcomes.

#include <atomic>
#include <thread>

#include "tests/support/store_fixture.h"

namespace mailcell::storage {
namespace {

class GroupCommit : public StoreTest {
 protected:
  static constexpr int kWriters = 8;

  // Writer 0 keeps its transaction open until the others have had time to join the next group.
  std::vector<Status> WriteTogether(const std::function<Status(Transaction&, int)>& body) {
    const auto database = Must(sqlite::SqliteDatabase::Open(StateDir()));
    std::vector<Status> outcomes(kWriters);
    std::atomic<int> started = 0;
    std::vector<std::jthread> writers;
    const auto write = [&](int writer) {
      ++started;
      outcomes[static_cast<std::size_t>(writer)] = database->WriteInGroup([&](Transaction& tx) {
        for (int other = 1; writer == 0 && other < kWriters; ++other)
          writers.emplace_back(join_, other);
        while (writer == 0 && started < kWriters) std::this_thread::yield();
        if (writer == 0) std::this_thread::sleep_for(Duration(200));
        tx.Run("INSERT INTO bookmarks (name, value) VALUES (?1, '')", {std::to_string(writer)});
        return body(tx, writer);
      });
    };
    join_ = write;
    write(0);
    writers.clear();
    return outcomes;
  }
  std::string Written() const {
    return Sql(
        "SELECT group_concat(name, '') AS x FROM (SELECT name FROM bookmarks ORDER BY name)");
  }

 private:
  std::function<void(int)> join_;
};

TEST_F(GroupCommit, G1_ARefusalRollsBackOnlyItsOwnPart) {
  const std::vector<Status> outcomes = WriteTogether([](Transaction&, int writer) {
    return writer % 2 == 0 ? Status() : Fail(Code::kTooLarge, "no room");
  });
  for (std::size_t i = 0; i < outcomes.size(); ++i) EXPECT_EQ(outcomes[i].ok(), i % 2 == 0) << i;
  EXPECT_EQ(Written(), "0246");
}

TEST_F(GroupCommit, G1_NobodyIsToldOfSuccessWhoseGroupFailed) {
  const std::vector<Status> outcomes = WriteTogether([](Transaction& tx, int writer) -> Status {
    if (writer == 3) tx.Run("INSERT INTO nowhere VALUES (1)");
    if (writer == 5) throw std::bad_alloc();
    return {};
  });
  std::string succeeded;
  for (std::size_t i = 0; i < outcomes.size(); ++i)
    succeeded += outcomes[i].ok() ? std::to_string(i) : "";
  EXPECT_EQ(Written(), succeeded);
  EXPECT_THAT(succeeded, testing::ContainsRegex("^0[^35]*$"));
}

}  // namespace
}  // namespace mailcell::storage
