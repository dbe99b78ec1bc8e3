// Two MX hosts, each with Postfix, a milter and a dispatcher; two hosts for cells; and PostgreSQL
// on a fifth. Each service has a login with its one role, over TLS.

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <set>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "storage/queue/health.h"
#include "storage/queue/moving.h"
#include "tests/support/long_run.h"
#include "tests/system/cluster/network.h"

namespace mailcell::storage {
namespace {

constexpr int kMails = 1000;

class Cluster : public testing::Test {
 protected:
  void SetUp() override {
    setenv("MAILCELL_POSTFIX_SECONDS", "1200", 1);
    Must(SetUpSharedStore(OverTheSocket(shared.Owner())));
    for (std::size_t i = 0; i < 2; ++i) {
      Place(milters.at(i), *mx_hosts.at(i), "milter");
      milters.at(i).StartPostfix();
      milters.at(i).StartService("milter");

      Site& dispatcher = dispatchers.at(i);
      Place(dispatcher, *mx_hosts.at(i), "dispatch");
      dispatcher.reply_keys = milters.at(i).reply_keys + "retry_delay = '100ms'\n";
      DeclareLoggedAction(dispatcher);
      dispatcher.StartService("dispatch");

      Place(workers.at(i), *cell_hosts.at(i), "triage");
      workers.at(i).sandbox_keys = "workers = 2\npool = 0\n";
      workers.at(i).more_tables = "[triage]\nattempts = 10\nretry_delay = '100ms'\n";
      workers.at(i).StartService("triage");
    }
    Place(desk, *mx_hosts[0], "review");
    store = Must(Store::Open(OverTheSocket(desk.storage), Store::IfMissing::kFail));
  }

  void Place(Site& site, const Host& host, const std::string& role) {
    site.on_host = host.Prefix();
    site.storage = shared.AddLogin(host.name() + '_' + role, {role});
  }

  // For this process, which is on none of the hosts.
  StorageSettings OverTheSocket(StorageSettings storage) {
    const std::size_t start = storage.url.find("//") + 2;
    storage.url =
        shared.server().Url(storage.url.substr(start, storage.url.find('@') - start), "mailcell");
    return storage;
  }

  // Like a real MTA, it goes to the other MX when one defers.
  void Send(const std::stop_token& stop) {
    for (int number = 0; (number = next_mail++) < kMails;) {
      while ((number >= allowed || number > triaged + most_ahead) && !stop.stop_requested())
        std::this_thread::sleep_for(Duration(20));
      const std::string sender = fmt::format("buyer{}@example.org", number % 300);
      const std::string mail =
          MailAbout(fmt::format("Mail {}.", number), fmt::format("From: {}\r\n", sender));
      for (auto mx = static_cast<std::size_t>(number); !Offer(mx % 2, sender, mail); ++mx) {
        if (stop.stop_requested()) return;
        std::this_thread::sleep_for(Duration(200));
      }
      ++accepted;
    }
  }

  bool Offer(std::size_t mx, const std::string& sender, const std::string& mail) {
    mx_hosts.at(mx)->MoveThreadHere();
    const std::string answer =
        SmtpClient(milters.at(mx).smtp_port()).Send(mail, {"support@shop.test"}, sender);
    if (answer.starts_with("250")) return true;
    EXPECT_THAT(answer, testing::StartsWith("451 "));
    ++deferrals;
    return false;
  }

  void Review(const std::stop_token& stop) {
    const app::Config config = Must(app::LoadConfig(dispatchers[0].Path("mailcell.toml")));
    for (; !stop.stop_requested(); std::this_thread::sleep_for(Duration(200))) {
      const auto waiting = store->queue().List({.states = {MessageState::kPending}, .limit = 50});
      for (const QueueRow& message : waiting.ok() ? *waiting : std::vector<QueueRow>()) {
        const Status reviewed = ReviewByTurns(*store, config, message);
        EXPECT_TRUE(reviewed.ok() || reviewed.error().code == Code::kBusy)
            << reviewed.error().message;
      }
      const auto all = store->queue().Count({.with_finished = true});
      const auto left =
          store->queue().Count({.states = {MessageState::kSpooled, MessageState::kTriaging}});
      if (all.ok() && left.ok()) triaged = *all - *left;
    }
  }

  void AwaitTriaged(std::int64_t count) {
    Await(
        "triage", [&] { return triaged.load(); }, count);
  }

  // Returns once the other worker has finished what this one had when `strike` came.
  void LoseWorker(const std::function<void()>& strike) {
    strike();
    std::this_thread::sleep_for(std::chrono::seconds(6));
    // A lease of 15 s that is renewed every 3.
    const std::string held = shared.Sql(
        "SELECT string_agg(quote_literal(id), ',') FROM jobs WHERE token IS NOT NULL AND due_at < "
        "1000 * extract(epoch FROM now()) + 10000");
    ASSERT_NE(held, "") << "the worker was idle";
    while (shared.Sql("SELECT count(*) FROM jobs WHERE id IN (" + held + ')') != "0") {
      ASSERT_LT(++polls, 600);
      std::this_thread::sleep_for(Duration(500));
    }
  }

  Network network;
  const Host& database = network.Add("db");
  std::array<const Host*, 2> mx_hosts{&network.Add("mx1"), &network.Add("mx2")};
  std::array<const Host*, 2> cell_hosts{&network.Add("cells1"), &network.Add("cells2")};
  SharedStore shared{
      {.settings = {"fsync=on"}, .address = database.address(), .prefix = database.Prefix()}};
  std::array<Site, 2> milters;
  std::array<Site, 2> dispatchers;
  std::array<Site, 2> workers;
  Site desk;
  std::unique_ptr<Store> store;
  // So that mail is waiting, and still arriving, at every fault.
  std::atomic<int> allowed = 300;
  std::atomic<int> most_ahead = 100;
  std::atomic<int> next_mail = 0;
  std::atomic<int> accepted = 0;
  std::atomic<int> deferrals = 0;
  std::atomic<std::int64_t> triaged = 0;
  int polls = 0;
};

TEST_F(Cluster, G1_G8_EveryMailHasOneResultAndNoEffectIsRepeated) {
  const Stopwatch watch;
  std::vector<std::size_t> logs_before;
  logs_before.reserve(workers.size());
  {
    std::vector<std::jthread> people;
    people.reserve(5);
    for (int i = 0; i < 4; ++i)
      people.emplace_back([this](const std::stop_token& stop) { Send(stop); });
    people.emplace_back([this](const std::stop_token& stop) { Review(stop); });

    AwaitTriaged(50);
    LoseWorker([&] { workers[0].StopService(SIGKILL); });
    workers[0].StartService("triage");

    allowed = 600;
    AwaitTriaged(triaged + 50);
    LoseWorker([&] { network.SetCutOff(*cell_hosts[1], true); });
    network.SetCutOff(*cell_hosts[1], false);
    WaitForLog(workers[1], "the work has passed to another worker");

    allowed = 800;
    AwaitTriaged(triaged + 20);
    const int before = deferrals;
    shared.server().Crash();
    allowed = kMails;
    most_ahead += 20;
    WaitFor("mail to be deferred", [&] { return deferrals > before + 8; });
    for (const Site& site : workers) logs_before.push_back(site.ServiceLog().size());
    shared.server().Start();

    Await(
        "sending", [&] { return accepted.load(); }, kMails);
    Await(
        "review",
        [&] {
          return -Must(
              store->queue().Count({.states = {MessageState::kSpooled, MessageState::kTriaging,
                                               MessageState::kPending}}));
        },
        0);
    Await(
        "dispatch", [&] { return -Must(store->maintenance().ReadHealth()).outbox.count; }, 0);
  }

  const std::vector<QueueRow> messages = Must(store->queue().List({.with_finished = true}));
  std::set<std::string> subjects;
  std::set<std::string> ids;
  for (const QueueRow& message : messages) {
    subjects.insert(message.headers.subject);
    ids.insert(message.id);
  }
  EXPECT_EQ(messages.size(), kMails);
  EXPECT_EQ(subjects.size(), kMails);
  std::set<std::string> stamps;
  for (const Site& mx : milters) {
    for (const std::string& mail : mx.Delivered("shop.test"))
      stamps.insert(FieldsIn(mail, "X-Mailcell-Id").at(0));
  }
  EXPECT_TRUE(stamps == ids);
  EXPECT_EQ(
      shared.Sql("SELECT count(*), count(DISTINCT message_id) FROM audit WHERE event = 'triaged'"),
      "1000|1000");
  EXPECT_EQ(shared.Sql("SELECT count(*) FROM spool_use"), "0");
  const auto outcomes = CheckEffects(
      {&milters.at(0), &milters.at(1), &dispatchers.at(0), &dispatchers.at(1)}, messages);
  Must(store->audit().Verify());

  for (const Site& site : dispatchers)
    EXPECT_THAT(site.ServiceLog(), testing::HasSubstr("outcome=sent"));
  for (std::size_t i = 0; i < workers.size(); ++i)
    EXPECT_THAT(workers.at(i).ServiceLog().substr(logs_before.at(i)),
                testing::HasSubstr("triaged id="));
  std::map<std::string, std::vector<std::string>> roles;
  for (const auto& host : nlohmann::json::parse(desk.Do({"status", "--json"}))
                              .at("hosts")
                              .get<std::vector<nlohmann::json>>()) {
    roles[host.at("host")] = host.at("roles");
    EXPECT_GT(host.at("load").get<double>(), 0);
  }
  EXPECT_EQ(roles, (decltype(roles){{"cells1", {"triage"}},
                                    {"cells2", {"triage"}},
                                    {"mx1", {"dispatch", "milter"}},
                                    {"mx2", {"dispatch", "milter"}}}));
  fmt::print("{} mails in {:.0f} s, after {} deferrals; {} jobs were taken over\noutcomes: {}\n{}",
             kMails, watch.ElapsedMs() / 1000, deferrals.load(),
             shared.Sql("SELECT count(*) FROM audit WHERE event = 'triage_deferred'"), outcomes,
             desk.Do({"status"}));
}

}  // namespace
}  // namespace mailcell::storage
