// A site whose queue is filled without cells, so that a test says exactly what a cell claimed.
#pragma once

#include <string>

#include "storage/queue/store.h"
#include "tests/support/site.h"

namespace mailcell {

struct Incoming {
  std::string from = "buyer@example.org";
  std::string subject = "Order 48221";
  std::string text = "Where is my order?\n";
  std::string draft = "Hello\n";
  Triage triage{.category = "order_status"};
  std::vector<storage::VettedAction> actions;
  bool verified = false;
  bool history = false;
  std::vector<storage::Resolution> alternatives;
};

inline storage::VettedAction Refund(std::int64_t cents) {
  return {.call = {"refund", {{"cents", cents}, {"order", "48221"}}}, .destination = "the shop"};
}

class QueueTest : public testing::Test {
 protected:
  std::string Add(const Incoming& mail = {}) {
    const std::string raw = std::to_string(++count_);
    const storage::Arrival arrival{.mailbox = "support@shop.test",
                                   .recipients = {"support@shop.test"},
                                   .reply_from = "support@shop.test",
                                   .fingerprint = raw,
                                   .headers = {.from_address = mail.from,
                                               .subject = mail.subject,
                                               .requester = mail.from,
                                               .verified = mail.verified},
                                   .history = mail.history};
    std::string id = Must(store().spool().Add({}, raw, {arrival})).at(0).id;
    const storage::Lease lease =
        Must(store().jobs().ClaimJob(std::chrono::hours(1), 3, id)).value().lease;
    Must(store().jobs().StoreReport(lease, {.text = mail.text}, {}, {}));
    Must(store().jobs().FinishJob(lease,
                                  {.triage = mail.triage,
                                   .draft = mail.draft,
                                   .actions = mail.actions,
                                   .alternatives = mail.alternatives},
                                  {}));
    return id;
  }
  storage::Store& store() { return site.store(); }
  storage::Ticket Get(const std::string& id) { return Must(store().queue().Get(id)); }

  Site site;

 private:
  int count_ = 0;
};

}  // namespace mailcell
