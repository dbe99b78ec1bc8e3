// A new store of either engine, and short ways to bring a message to each state.
#pragma once

#include "base/files.h"
#include "storage/migrations.h"
#include "storage/queue/steps.h"
#include "storage/queue/store.h"
#include "storage/sqlite/sqlite_database.h"
#include "tests/support/results.h"
#include "tests/support/reviewer.h"
#include "tests/support/shared_store.h"

namespace mailcell {

inline constexpr Duration kLong = std::chrono::hours(1);
inline constexpr Duration kLapsed = std::chrono::seconds(-1);

class StoreTest : public testing::Test {
 protected:
  std::string StateDir() const { return folder_.path() + "/state"; }
  std::unique_ptr<storage::Store> Connect() const {
    return Must(storage::Store::Open(storage.service, storage::Store::IfMissing::kCreate));
  }

  // Runs `sql` behind the store's back, and returns the column `x` of its first row.
  std::string Sql(const std::string& sql) const {
    return Must(Must(storage::OpenDatabase(storage.owner))
                    ->Write([&](storage::Transaction& tx) -> Result<std::string> {
                      std::optional<storage::Row> row = tx.First(sql);
                      return row ? row->Text("x") : "";
                    }));
  }

  static storage::Arrival ArrivalOf(const std::string& fingerprint,
                                    const std::string& mailbox = "support") {
    return {
        mailbox,
        {mailbox + "@shop.test"},
        "support@shop.test",
        fingerprint,
        {.subject = "Order", .references = {"<1@x>", "<2@x>"}, .requester = "buyer@example.org"}};
  }
  std::string Spool(const std::string& fingerprint = "f") {
    return Must(store->spool().Add({}, "raw", {ArrivalOf(fingerprint)})).at(0).id;
  }
  storage::Lease Claim(Duration term = kLong) {
    return Must(store->jobs().ClaimJob(term, 3)).value().lease;
  }
  std::string Drafted() {
    std::string id = Spool();
    Must(store->jobs().FinishJob(Claim(), {.draft = "Hello\n"}, {}));
    return id;
  }
  storage::Delivery Sending(const std::string& id, Duration term = kLong) {
    Must(DecideAs("ann", store->queue(), id, 1, decision::Approve{}));
    return Must(store->outbox().ClaimDelivery(term)).value();
  }
  bool NothingToSend() { return !Must(store->outbox().ClaimDelivery(kLong)); }
  std::string_view StateOf(const std::string& id) {
    return Name(Must(store->queue().Get(id)).state);
  }
  std::vector<std::string> Events(const std::string& id) {
    std::vector<std::string> events;
    for (const storage::AuditEntry& entry : Must(store->audit().Entries(id))) {
      events.push_back(entry.event + (entry.actor == "mailcell" ? "" : " by " + entry.actor));
    }
    return events;
  }

 private:
  TemporaryDirectory folder_ = Must(TemporaryDirectory::Make());

 protected:
  TestStorage storage = MakeTestStorage(StateDir());
  std::unique_ptr<storage::Store> store = Connect();
};

// For what is about SQLite's file.
using SqliteStore = StoreTest;

}  // namespace mailcell
