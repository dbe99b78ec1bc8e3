// usage: mailcell-bench-store FOLDER-OF-MAIL [MAILS]
// What the store alone sustains, with no cell and no MTA: PostgreSQL, each step with its own role's
// login, and SQLite beside it. The server shares this machine with its clients.

#include "storage/queue/store.h"

#include <atomic>
#include <thread>

#include "base/log.h"
#include "base/text.h"
#include "base/utf8.h"
#include "storage/queue/moving.h"
#include "tests/support/shared_store.h"
#include "tests/support/smtp.h"

namespace mailcell {
namespace {

constexpr std::size_t kClients = 8;
constexpr std::size_t kTextBytes = 2000;
constexpr Duration kTerm = std::chrono::minutes(1);

struct Stores {
  std::unique_ptr<storage::Store> milter;
  std::unique_ptr<storage::Store> triage;
  std::unique_ptr<storage::Store> review;
  std::unique_ptr<storage::Store> dispatch;
};

Stores OpenEach(const std::function<storage::StorageSettings(const std::string&)>& settings_for) {
  const auto open = [&](const char* role) {
    return Must(storage::Store::Open(settings_for(role), storage::Store::IfMissing::kCreate));
  };
  return {open("milter"), open("triage"), open("review"), open("dispatch")};
}

// Does `step` for each number below `count`, and returns how many it did a second.
double Rate(std::size_t count, const std::function<void(std::size_t)>& step) {
  std::atomic<std::size_t> next = 0;
  const Stopwatch watch;
  std::vector<std::jthread> clients;
  while (clients.size() < kClients) {
    clients.emplace_back([&] {
      for (std::size_t number = 0; (number = next++) < count;) step(number);
    });
  }
  clients.clear();
  return 1000 * static_cast<double>(count) / watch.ElapsedMs();
}

template <typename Claim>
auto UntilOneIsFree(const Claim& claim) {
  while (true) {
    if (auto work = Must(claim())) return *std::move(work);
    std::this_thread::sleep_for(Duration(1));
  }
}

std::string Arrive(storage::Store& store, const std::vector<std::string>& mails,
                   std::size_t number) {
  const std::string sender = fmt::format("buyer{}@example{}.org", number, number % 500);
  const storage::HeaderFacts headers{.from_address = sender,
                                     .subject = fmt::format("Order {}", number),
                                     .message_id = fmt::format("<{}@example.org>", number),
                                     .requester = sender};
  // With a line of its own, or equal mails would be stored once.
  return Must(store.spool().Add({.sender = sender},
                                headers.message_id + mails[number % mails.size()],
                                {{.mailbox = "support",
                                  .reply_from = "support@shop.test",
                                  .fingerprint = std::to_string(number),
                                  .headers = headers,
                                  .client = fmt::format("network {}", number % 200)}},
                                {.limits = storage::SpoolLimits{.messages = 10'000'000}}))
      .at(0)
      .id;
}

// All that a worker asks of the store for one mail.
std::string DoJob(storage::Store& store) {
  const storage::TriageJob job = UntilOneIsFree([&] { return store.jobs().ClaimJob(kTerm, 3); });
  const std::string raw = Must(store.queue().RawMail(job.lease.id));
  const std::string text =
      RepairUtf8(raw.substr(std::min(raw.find("\n\n"), raw.size()), kTextBytes));
  Must(store.jobs().StoreReport(job.lease, {.subject = job.message.headers.subject, .text = text},
                                {}, {.id = "cell"}));
  Must(store.jobs().FinishJob(
      job.lease,
      {.triage = {.category = "order_status", .summary = "Asks where an order is."},
       .draft = std::string(400, 'x')},
      {.id = "cell"}));
  return job.lease.id;
}

void Answer(const Stores& stores, const std::string& id) {
  Must(stores.review->queue().Decide({"ann"}, {id, 1}, storage::decision::Approve()));
  const storage::Delivery delivery =
      UntilOneIsFree([&] { return stores.dispatch->outbox().ClaimDelivery(kTerm); });
  Must(
      stores.dispatch->outbox().FinishDelivery(delivery.lease, host::SendOutcome::kSent, "250 ok"));
}

void Measure(std::string_view engine, const Stores& stores, const std::vector<std::string>& mails,
             std::size_t count) {
  const double spooled =
      Rate(count, [&](std::size_t number) { Arrive(*stores.milter, mails, number); });
  const double jobs = Rate(count, [&](std::size_t) { DoJob(*stores.triage); });
  const double whole = Rate(count / 5, [&](std::size_t number) {
    Arrive(*stores.milter, mails, count + number);
    Answer(stores, DoJob(*stores.triage));
  });
  Must(stores.review->audit().Verify());
  fmt::print(
      "store      {}: {:.0f} spooled/s; {:.0f} jobs/s; {:.0f} mails/s from spooled to sent\n",
      engine, spooled, jobs, whole);
  std::fflush(stdout);
}

void MeasurePostgres(bool over_tls, const std::vector<std::string>& mails, std::size_t count) {
  // As docs/scaling.md advises.
  SharedStore shared(
      {.settings = {"fsync=on", "shared_buffers=1GB", "max_wal_size=4GB", "autovacuum_naptime=10s"},
       .address = over_tls ? "127.0.0.1" : "",
       .port = ReservePort()});
  Must(storage::SetUpSharedStore(shared.Owner()));
  const auto ask = [&](const char* sql) {
    return static_cast<std::uint64_t>(ParseInteger(shared.Sql(sql)).value());
  };
  const auto size = [&] { return ask("SELECT pg_database_size('mailcell')"); };
  const auto logged = [&] { return ask("SELECT pg_current_wal_lsn() - '0/0'"); };
  const std::uint64_t empty = size();
  const std::uint64_t log_start = logged();
  Measure(over_tls ? "PostgreSQL over TLS" : "PostgreSQL on its socket",
          OpenEach([&](const std::string& role) { return shared.AddLogin(role, {role}); }), mails,
          count);
  const std::size_t stored = count + count / 5;
  fmt::print("store      a mail takes {} there, and {} of log\n",
             FormatSize((size() - empty) / stored), FormatSize((logged() - log_start) / stored));
}

void BenchStore(const std::string& folder, std::size_t count) {
  std::vector<std::string> mails;
  std::size_t bytes = 0;
  for (const std::string& file : Must(ListTree(folder)))
    bytes += mails.emplace_back(WithUnixLineEnds(Must(ReadFile(file)))).size();
  if (mails.empty()) throw std::runtime_error(folder + " holds no mail");
  fmt::print("store      {} mails of {} on average, {} clients\n", count,
             FormatSize(bytes / mails.size()), kClients);
  for (const bool over_tls : {true, false}) MeasurePostgres(over_tls, mails, count);
  const TemporaryDirectory state = Must(TemporaryDirectory::Make());
  Measure("SQLite",
          OpenEach([&](const std::string&) { return storage::StorageSettings{state.path()}; }),
          mails, count);
}

}  // namespace
}  // namespace mailcell

int main(int argc, char** argv) try {
  if (argc < 2) throw std::runtime_error("run tests/bench");
  mailcell::BenchStore(
      argv[1],
      argc > 2 ? static_cast<std::size_t>(mailcell::ParseInteger(argv[2]).value()) : 10'000);
  return 0;
} catch (const std::exception& error) {
  mailcell::Tell(error.what());
  return 1;
}
