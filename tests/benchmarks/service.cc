// The real triage role on a real database, fed through the store as the milter does.

#include <sys/socket.h>
#include <sys/un.h>

#include <atomic>
#include <csignal>
#include <thread>

#include "base/files.h"
#include "base/process.h"
#include "base/text.h"
#include "sandbox/vmm/vmm_memory.h"
#include "storage/intake/intake.h"
#include "storage/queue/store.h"
#include "tests/benchmarks/measures.h"
#include "tests/support/documents.h"
#include "tests/support/processes.h"

namespace mailcell {
namespace {

constexpr std::size_t kSingleMessages = 21;
// The two sides take turns, so that a change in the machine's speed meets both.
constexpr std::size_t kRounds = 3;
constexpr std::size_t kMailsPerRound = 150;
constexpr Duration kToRefill = std::chrono::milliseconds(1000);

class Service {
 public:
  static Result<std::unique_ptr<Service>> Start(const BenchPlan& plan,
                                                std::string_view tables = {}) {
    ASSIGN_OR_RETURN(const app::Config config, plan.Configure(tables));
    ASSIGN_OR_RETURN(auto store,
                     storage::Store::Open(config.storage, storage::Store::IfMissing::kCreate));
    ASSIGN_OR_RETURN(Process process,
                     Process::Start({.argv = {BesideProgram("mailcell"), "serve", "--role=triage",
                                              "--config", config.path}}));
    std::unique_ptr<Service> service(
        new Service{std::move(store), config.milter.mailboxes, std::move(process)});
    RETURN_IF_ERROR(service->Triage({plan.mails.front()}));
    std::this_thread::sleep_for(2 * kToRefill);
    return service;
  }

  ~Service() {
    process_.Signal(SIGTERM);
    process_.Wait();
  }

  // Returns the milliseconds from before the first is spooled until the last is drafted.
  Result<double> Triage(const std::vector<std::string>& mails) {
    const Stopwatch watch;
    for (const std::string& mail : mails) {
      // Another sender each time, or it would be a redelivery.
      const storage::Envelope envelope{.sender = fmt::format("sender{}@example.org", sent_++)};
      RETURN_IF_ERROR(
          intake_.Admit(mail, storage::intake::FromMta{envelope, {{"support", "shop.test"}}}));
    }
    for (const Deadline limit = DeadlineAfter(std::chrono::minutes(10));
         DeadlineAfter({}) < limit;) {
      ASSIGN_OR_RETURN(const std::optional<Duration> work,
                       store_->jobs().TimeUntilDue(storage::Work::kTriage));
      const double elapsed = watch.ElapsedMs();
      if (!work) {
        ASSIGN_OR_RETURN(const std::int64_t drafted,
                         store_->queue().Count({.states = {storage::MessageState::kPending}}));
        if (drafted == sent_) return elapsed;
        break;
      }
      std::this_thread::sleep_for(Duration(mails.size() > 1 ? 20 : 1));
    }
    return Fail(Code::kFailed, "some mail was not triaged");
  }

  std::vector<int> Vmms() const {
    std::vector<int> vmms;
    for (const int launcher : Descendants(process_.pid(), "mailcell-jail")) {
      for (const int vmm : Descendants(launcher)) vmms.push_back(vmm);
    }
    return vmms;
  }

 private:
  Service(std::unique_ptr<storage::Store> store,
          const std::vector<storage::intake::Mailbox>& mailboxes, Process process)
      : store_(std::move(store)),
        intake_(store_->spool(), mailboxes),
        process_(std::move(process)) {}

  std::unique_ptr<storage::Store> store_;
  storage::intake::Intake intake_;
  Process process_;
  std::int64_t sent_ = 0;
};

Status AskSpamd(const std::string& path, const std::string& mail) {
  sockaddr_un address{.sun_family = AF_UNIX};
  path.copy(address.sun_path, sizeof address.sun_path - 1);
  const Fd spamd(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  if (connect(spamd.get(), reinterpret_cast<sockaddr*>(&address), sizeof address) != 0)
    return SystemError("connect to", path);
  RETURN_IF_ERROR(
      WriteAll(spamd.get(),
               fmt::format("CHECK SPAMC/1.5\r\nContent-length: {}\r\n\r\n{}", mail.size(), mail)));
  shutdown(spamd.get(), SHUT_WR);
  ASSIGN_OR_RETURN(const std::string answer, ReadToEnd(spamd.get(), 4096));
  return Contains(answer, "\nSpam: ") ? Status() : Fail(Code::kFailed, "spamd says: {}", answer);
}

// One client more than it has children, so that none waits for work.
Result<double> SpamdMs(const std::string& socket, const std::vector<std::string>& mails) {
  std::atomic<std::size_t> next = 0;
  std::array<Status, 3> outcomes;
  const Stopwatch watch;
  {
    std::vector<std::jthread> clients;
    clients.reserve(outcomes.size());
    for (Status& outcome : outcomes) {
      clients.emplace_back([&] {
        for (std::size_t i = 0; outcome.ok() && (i = next++) < mails.size();)
          outcome = AskSpamd(socket, mails[i]);
      });
    }
  }
  for (const Status& outcome : outcomes) RETURN_IF_ERROR(outcome);
  return watch.ElapsedMs();
}

Result<double> PdftotextMs(const std::string& pdf) {
  const Stopwatch watch;
  ASSIGN_OR_RETURN(
      const Output output,
      RunCommand({.argv = {"bwrap", "--unshare-all", "--ro-bind", "/", "/", "pdftotext", "-", "-"}},
                 pdf, std::chrono::minutes(1)));
  if (!Contains(output.out, "48221")) return Fail(Code::kFailed, "pdftotext: {}", output.err);
  return watch.ElapsedMs();
}

}  // namespace

Status MeasureThroughput(const BenchPlan& plan) {
  std::size_t taken = 0;
  const auto take = [&](std::size_t count) {
    std::vector<std::string> mails;
    while (mails.size() < count) mails.push_back(plan.mails[taken++ % plan.mails.size()]);
    return mails;
  };
  ASSIGN_OR_RETURN(const auto service, Service::Start(plan));
  RETURN_IF_ERROR(SpamdMs(plan.spamd_socket, take(20)));
  double ours_ms = 0;
  double spamd_ms = 0;
  for (std::size_t round = 0; round < kRounds; ++round) {
    const std::vector<std::string> mails = take(kMailsPerRound);
    ASSIGN_OR_RETURN(const double theirs, SpamdMs(plan.spamd_socket, mails));
    ASSIGN_OR_RETURN(const double ours, service->Triage(mails));
    spamd_ms += theirs;
    ours_ms += ours;
    std::this_thread::sleep_for(2 * kToRefill);
  }
  constexpr double kMails = kRounds * kMailsPerRound;
  fmt::print("sustained  {:.1f} messages/s; spamd {:.1f}; {:.2f}x\n", 1000 * kMails / ours_ms,
             1000 * kMails / spamd_ms, spamd_ms / ours_ms);
  return {};
}

Status MeasureLatency(const BenchPlan& plan) {
  for (const auto& [kind, in_color, tables] : {std::tuple("by default", false, ""),
                                               {"in colour", true, ""},
                                               {"no preview", false, "[limits]\npreviews = 0"}}) {
    const std::string pdf = InvoicePdf(in_color);
    const std::string mail = MakeMailWithAttachments({{"invoice.pdf", pdf}});
    ASSIGN_OR_RETURN(const auto service, Service::Start(plan, tables));
    std::vector<double> ours;
    std::vector<double> theirs;
    while (ours.size() < kSingleMessages) {
      ASSIGN_OR_RETURN(theirs.emplace_back(), PdftotextMs(pdf));
      ASSIGN_OR_RETURN(ours.emplace_back(), service->Triage({mail}));
      std::this_thread::sleep_for(kToRefill);
    }
    fmt::print("pdf        {}: p50 {:.1f} ms, slowest {:.1f} ms; pdftotext {:.1f} ms; {:.1f}x\n",
               kind, Percentile(ours, 50), Percentile(ours, 100), Percentile(theirs, 50),
               Percentile(ours, 50) / Percentile(theirs, 50));
  }
  return {};
}

Status MeasureIdlePool(const BenchPlan& plan) {
  for (const char* keys : {"rehearse = true", "rehearse = false"}) {
    ASSIGN_OR_RETURN(const auto service, Service::Start(plan, keys));
    const std::vector<int> vmms = service->Vmms();
    if (vmms.empty()) return Fail(Code::kFailed, "the pool is empty");
    std::vector<double> megabytes;
    std::int64_t cpu_ns = 0;
    for (const int vmm : vmms) cpu_ns -= CpuNanoseconds(vmm);
    std::this_thread::sleep_for(std::chrono::seconds(3));
    for (const int vmm : vmms) {
      cpu_ns += CpuNanoseconds(vmm);
      ASSIGN_OR_RETURN(const std::size_t bytes, sandbox::vmm::PrivateBytesOf(vmm));
      megabytes.push_back(static_cast<double>(bytes) / (1 << 20));
    }
    fmt::print("idle       {}: at most {:.1f} MB for each of {} cells; {} ns of CPU in 3 s\n", keys,
               Percentile(megabytes, 100), vmms.size(), cpu_ns);
  }
  return {};
}

}  // namespace mailcell
