// A new store of either engine, and short ways to bring a message to each state.
#pragma once

#include "base/files.h"
#include "storage/migrations.h"
#include "storage/sqlite/sqlite_database.h"
#include "storage/queue/steps.h"
#include "storage/queue/store.h"
#include "tests/support/results.h"
#include "tests/support/shared_store.h"

namespace mailcell {

inline constexpr Duration kLong = std::chrono::hours(1);
inline constexpr Duration kLapsed = std::chrono::seconds(-1);

class StoreTest : public testing::Test {
 protected:
  std::string StateDir() const { return folder_.path() + "/state"; }
  std::unique_ptr<Store> Connect() const {
    return Must(Store::Open(storage.service, Store::IfMissing::kCreate));
  }

  // Runs `sql` behind the store's back, and returns the column `x` of its first row.
  std::string Sql(const std::string& sql) const {
    return Must(
        Must(OpenDatabase(storage.owner))->Write([&](Transaction& tx) -> Result<std::string> {
          std::optional<Row> row = tx.First(sql);
          return row ? row->Text("x") : "";
        }));
  }

  static Arrival ArrivalOf(const std::string& fingerprint, const std::string& mailbox = "support") {
    return {
        mailbox,
        {mailbox + "@shop.test"},
        "support@shop.test",
        fingerprint,
        {.subject = "Order", .references = {"<1@x>", "<2@x>"}, .requester = "buyer@example.org"}};
  }
  std::string Spool(const std::string& fingerprint = "f") {
    return Must(store->Spool({}, "raw", {ArrivalOf(fingerprint)})).at(0).id;
  }
  Lease Claim(Duration term = kLong) { return Must(store->ClaimJob(term, 3)).value().lease; }
  std::string Drafted() {
    std::string id = Spool();
    Must(store->FinishJob(Claim(), {.draft = "Hello\n"}, {}));
    return id;
  }
  Delivery Sending(const std::string& id, Duration term = kLong) {
    Must(store->Approve(id, 1, "ann"));
    return Must(store->ClaimDelivery(term)).value();
  }
  bool NothingToSend() { return !Must(store->ClaimDelivery(kLong)); }
  std::string_view StateOf(const std::string& id) { return Name(Must(store->Get(id)).state); }
  std::vector<std::string> Events(const std::string& id) {
    std::vector<std::string> events;
    for (const AuditEntry& entry : Must(store->Audit(id))) {
      events.push_back(entry.event + (entry.actor == "mailcell" ? "" : " by " + entry.actor));
    }
    return events;
  }

 private:
  TemporaryDirectory folder_ = Must(TemporaryDirectory::Make());

 protected:
  TestStorage storage = MakeTestStorage(StateDir());
  std::unique_ptr<Store> store = Connect();
};

// For what is about SQLite's file.
using SqliteStore = StoreTest;

}  // namespace mailcell
