// Mail flows through Postfix and is approved while the service's processes are killed at random.
// KILL_RUN_MAILS, KILL_RUN_KILLS and KILL_RUN_SEED scale it; tests/kill-run is the long form.

#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <filesystem>
#include <random>
#include <set>
#include <thread>

#include <fmt/ranges.h>

#include "storage/queue/health.h"
#include "tests/support/long_run.h"

namespace mailcell::storage {
namespace {

constexpr int kClients = 4;
constexpr const char* kAllRoles = "milter,triage,dispatch,monitor";

int Setting(const char* name, int otherwise) {
  const char* value = std::getenv(name);
  return value == nullptr ? otherwise : static_cast<int>(ParseInteger(value).value());
}

// All that this process has started and that still runs, orphans too, since it adopts them.
std::vector<int> Running(std::string_view name) {
  std::vector<int> found = Descendants(getpid(), name);
  std::erase_if(found, std::not_fn(IsRunning));
  return found;
}

std::string RoleOf(int pid) {
  const std::string line = ReadOrEmpty(fmt::format("/proc/{}/cmdline", pid));
  const std::vector<std::string_view> words = Split(line, '\0');
  return words.size() > 4 && words[2] == "--supervised" ? std::string(words[4]) : "";
}

// A process keeps as many connections to PostgreSQL as it has once needed, so only those beyond its
// limit, and the one that listens, count.
std::size_t DescriptorsOf(int pid) {
  const auto numbers = ListDirectory(fmt::format("/proc/{}/fd", pid));
  if (!numbers.ok()) return 0;
  const Fd process(static_cast<int>(syscall(SYS_pidfd_open, pid, 0)));
  const auto connections = std::ranges::count_if(*numbers, [&](const std::string& number) {
    // To close a copy of one of SQLite's files would drop this process's locks on it.
    if (std::error_code gone;
        !std::filesystem::is_socket(fmt::format("/proc/{}/fd/{}", pid, number), gone))
      return false;
    const Fd copy(
        static_cast<int>(syscall(SYS_pidfd_getfd, process.get(), *ParseInteger(number), 0)));
    sockaddr_un peer{};
    socklen_t size = sizeof peer - 1;
    return getpeername(copy.get(), reinterpret_cast<sockaddr*>(&peer), &size) == 0 &&
           Contains(peer.sun_path, ".s.PGSQL");
  });
  return numbers->size() -
         std::min(static_cast<std::size_t>(connections), StorageSettings().connections + 1);
}

// What the service has when it is at rest, by kind.
std::map<std::string, std::size_t> Holdings() {
  std::map<std::string, std::size_t> held;
  std::set<std::string> namespaces;
  for (const char* name : {"mailcell", "qemu"}) {
    for (const int pid : Running(name)) {
      const std::string kind =
          std::string(Trim(ReadOrEmpty(fmt::format("/proc/{}/comm", pid)))) + ' ' + RoleOf(pid);
      ++held["processes of " + kind];
      held["descriptors of " + kind] += DescriptorsOf(pid);
      for (const char* space : {"net", "mnt", "pid", "user", "ipc"}) {
        std::array<char, 64> link{};
        if (readlink(fmt::format("/proc/{}/ns/{}", pid, space).c_str(), link.data(),
                     link.size() - 1) > 0)
          namespaces.insert(link.data());
      }
    }
  }
  held["namespaces"] = namespaces.size();

  return held;
}

class KillRun : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
    site.more_tables =
        "[triage]\nattempts = 20\nretry_delay = '100ms'\n[spool]\nmessages = 100\nsender_share = "
        "1\n";
    DeclareLoggedAction(site);
    site.reply_keys += "retry_delay = '100ms'\n";
    site.StartPostfix();
    site.StartService(kAllRoles);
    site.store();
  }

  // Like a real MTA, it repeats a mail until that is accepted.
  void Send(const std::stop_token& stop) {
    for (int number = 0; (number = next_mail++) < mails;) {
      const std::string sender = fmt::format("buyer{}@example.org", number % 500);
      const std::string mail =
          MailAbout(fmt::format("Mail {}.", number), fmt::format("From: {}\r\n", sender));
      while (!SmtpClient(site.smtp_port())
                  .Send(mail, {"support@shop.test"}, sender)
                  .starts_with("250")) {
        if (stop.stop_requested()) return;
        ++deferrals;
        std::this_thread::sleep_for(Duration(500));
      }
      ++accepted;
    }
  }

  void Review(const std::stop_token& stop) {
    const auto store = Must(Store::Open(site.storage, Store::IfMissing::kFail));
    const app::Config config = Must(app::LoadConfig(site.Path("mailcell.toml")));
    while (!stop.stop_requested()) {
      for (const QueueRow& message :
           Must(store->queue().List({.states = {MessageState::kPending}, .limit = 50}))) {
        Must(ReviewByTurns(*store, config, message));
        ++reviewed;
      }
      std::this_thread::sleep_for(Duration(300));
    }
  }

  // False if there is no such process just now.
  bool Kill(const std::string& victim) {
    if (victim == "service") {
      site.StopService(SIGKILL);
      WaitFor("all to die with the supervisor",
              [] { return Running("mailcell").empty() && Running("qemu").empty(); });
      site.StartService(kAllRoles);
      return true;
    }
    std::vector<int> found = Running(victim == "vmm" ? "qemu" : "mailcell");
    if (victim != "vmm") std::erase_if(found, [&](int pid) { return RoleOf(pid) != victim; });
    return !found.empty() && kill(found[random() % found.size()], SIGKILL) == 0;
  }

  void KillAtRandom() {
    for (int done = 0; done < kills; ++done) {
      Await(
          "review", [&] { return reviewed.load(); }, std::int64_t{mails} * done / kills);
      std::this_thread::sleep_for(Duration(random() % 300));
      // Towards the end milter and triage are spared, so that a leak in them has time to show.
      const std::array victims{"vmm", "dispatch", "service", "milter", "triage"};
      const std::size_t choices = done < kills * 3 / 4 ? victims.size() : 2;
      // Each once, and then by chance.
      const std::string victim = victims.at(
          (done < std::ssize(victims) ? static_cast<std::size_t>(done) : random()) % choices);
      WaitFor("a victim among: " + victim, [&] { return Kill(victim); });
      ++killed[victim];
    }
  }

  const int mails = Setting("KILL_RUN_MAILS", 120);
  const int kills = Setting("KILL_RUN_KILLS", 8);
  const int seed = Setting("KILL_RUN_SEED", 1);
  std::mt19937 random{static_cast<unsigned>(seed)};
  std::atomic<int> next_mail = 0;
  std::atomic<int> accepted = 0;
  std::atomic<int> deferrals = 0;
  std::atomic<int> reviewed = 0;
  std::map<std::string, int> killed;
  Site site;
};

TEST_F(KillRun, G1_G8_EveryMailIsThereOnceNoEffectIsRepeatedAndNothingLeaks) {
  WaitFor("the pool", [&] { return Contains(site.Do({"status", "--json"}), R"("pooled":2)"); });
  auto at_rest = Holdings();
  WaitFor("rest", [&] { return std::exchange(at_rest, Holdings()) == Holdings(); });
  const Stopwatch watch;
  {
    std::vector<std::jthread> people;
    people.reserve(kClients + 1);
    for (int i = 0; i < kClients; ++i)
      people.emplace_back([this](const std::stop_token& stop) { Send(stop); });
    people.emplace_back([this](const std::stop_token& stop) { Review(stop); });
    KillAtRandom();
    Await(
        "sending", [&] { return accepted.load(); }, mails);
    Await(
        "review", [&] { return reviewed.load(); }, mails);
    Await(
        "dispatch", [&] { return -Must(site.store().maintenance().ReadHealth()).outbox.count; }, 0);
  }

  const std::vector<QueueRow> messages = site.Messages();
  std::set<std::string> subjects;
  std::set<std::string> ids;
  for (const QueueRow& message : messages) {
    subjects.insert(message.headers.subject);
    ids.insert(message.id);
  }
  EXPECT_EQ(std::ssize(messages), mails);
  EXPECT_EQ(std::ssize(subjects), mails);
  std::set<std::string> stamps;
  for (const std::string& mail : site.Delivered("shop.test"))
    stamps.insert(FieldsIn(mail, "X-Mailcell-Id").at(0));
  EXPECT_TRUE(stamps == ids);
  const std::map<std::string, int> outcomes = CheckEffects({&site}, messages);
  Must(site.store().audit().Verify());

  auto held = Holdings();
  for (const Stopwatch patience; held != at_rest && patience.ElapsedMs() < 60'000;
       held = Holdings())
    std::this_thread::sleep_for(Duration(100));
  EXPECT_EQ(held, at_rest);
  EXPECT_TRUE(site.StopService(SIGTERM).succeeded());
  EXPECT_THAT(Running("mailcell"), testing::IsEmpty());
  EXPECT_THAT(Running("qemu"), testing::IsEmpty());
  fmt::print(
      "{} mails in {:.0f} s with seed {}, after {} deferrals\nkilled: {}\noutcomes: {}\nat rest, "
      "before and after: {}\n",
      mails, watch.ElapsedMs() / 1000, seed, deferrals.load(), killed, outcomes, held);
}

TEST(CleanStop, CostsAMessageNoAttempt) {
  Site site(Site::Guest::kProbe);
  site.more_tables = "[triage]\nattempts = 1\n";
  const std::string id = site.Spool(MailAbout("hang"));
  site.StartService("triage");
  site.WaitForState(id, MessageState::kTriaging);
  const std::vector<int> vmms = site.Vmms();
  EXPECT_TRUE(site.StopService(SIGTERM).succeeded());
  EXPECT_THAT(site.ServiceLog(), testing::Not(testing::HasSubstr("role-killed")));
  WaitFor("the cells to end", [&] { return std::ranges::none_of(vmms, IsRunning); });
  EXPECT_EQ(Must(site.store().jobs().ClaimJob(std::chrono::hours(1), 1)).value().attempt, 1);
}

}  // namespace
}  // namespace mailcell::storage
