#include "triage/worker.h"

#include <algorithm>
#include <future>

#include "base/log.h"
#include "base/text.h"
#include "sandbox/cell_pool.h"
#include "triage/detonation.h"
#include "triage/preview_png.h"
#include "sandbox/vmm/host.h"
#include "storage/lookup/session.h"
#include "storage/queue/presence.h"

namespace mailcell {
namespace {

// What one job writes before its outcome. The first failure stands, and is the host's fault.
class JobRecord {
 public:
  JobRecord(Store& store, const Lease& lease) : store_(&store), lease_(&lease) {}

  // Encodes and stores on another thread, while the cell runs the built-in model.
  void BeginStoring(Report report, std::vector<Preview> previews, CellInfo cell) {
    storing_ =
        std::async(std::launch::async,
                   [this, report = std::move(report), previews = std::move(previews),
                    cell = std::move(cell)]() -> Status {
                     ASSIGN_OR_RETURN(const std::vector<PngPreview> pngs, EncodePngs(previews));
                     return store_->StoreReport(*lease_, report, pngs, cell);
                   });
  }

  Status Await() {
    if (storing_.valid()) fault_ = storing_.get();
    return fault_;
  }

  Status Add(const Event& event) {
    if (Await().ok()) fault_ = store_->Record(*lease_, event);
    return fault_;
  }

 private:
  Store* store_;
  const Lease* lease_;
  Status fault_;
  std::future<Status> storing_;
};

class Worker {
 public:
  using CellSource = std::function<Result<OpenCell>()>;

  Worker(Store& store, CellSource take_cell, Triager& triager, const SandboxSettings& sandbox,
         const TriageSettings& settings, WorkCount& count)
      : store_(&store),
        take_cell_(std::move(take_cell)),
        triager_(&triager),
        sandbox_(&sandbox),
        settings_(&settings),
        count_(&count) {}

  Result<std::optional<Task>> Claim(const std::string& only_id, JobFilter filter) const {
    ASSIGN_OR_RETURN(std::optional<TriageJob> job,
                     store_->ClaimJob(kLeaseTerm, settings_->attempts, only_id, filter));
    if (!job) return std::optional<Task>();
    return std::optional(Task{job->lease, [this, claimed = *job] { Run(claimed); }});
  }

 private:
  // All that a job needs from the host, gathered before the message can be to blame.
  struct JobInputs {
    MailboxResources resources;
    Rules rules;
    std::string raw;
    std::optional<Report> report;  // From the store, for a job that begins after it.
    OpenCell cell;
  };

  Result<JobInputs> Gather(const TriageJob& job) const {
    // A faulty template must not keep the MTA waiting.
    MailboxResources resources;
    if (job.kind != JobKind::kGate) {
      ASSIGN_OR_RETURN(resources, triager_->Gather(job.message.mailbox));
    }
    ASSIGN_OR_RETURN(Rules rules, LoadRules(*sandbox_));
    ASSIGN_OR_RETURN(std::string raw, store_->RawMail(job.message.id));
    std::optional<Report> report;
    // A job that only files must not put its lighter reading in the place of a full one.
    if (job.message.cell && job.kind != JobKind::kTriage && job.kind != JobKind::kGate) {
      ASSIGN_OR_RETURN(Ticket whole, store_->Get(job.message.id));
      report = std::move(whole.report);
      // Or the draft would greet whoever forwarded the mail.
      const HeaderFacts& headers = job.message.headers;
      if (report && headers.origin == Origin::kPerson &&
          !EqualsIgnoreCase(headers.requester, headers.from_address))
        report->from_name.clear();
    }
    ASSIGN_OR_RETURN(OpenCell cell, take_cell_());
    return JobInputs{std::move(resources), std::move(rules), std::move(raw), std::move(report),
                    std::move(cell)};
  }

  // Takes the cell as far as the seal.
  Result<SealedCell> Open(const TriageJob& job, JobInputs& inputs, const Journal& journal,
                          JobRecord& record) const {
    if (inputs.report) {
      return std::move(inputs.cell)
          .Recall({Now(), sandbox_->limits}, inputs.raw, *inputs.report, sandbox_->deadline);
    }
    SandboxSettings sandbox = *sandbox_;
    const bool old = job.kind == JobKind::kHistory;
    if (old) sandbox.limits.previews = sandbox.limits.ocr_pages = 0;
    ASSIGN_OR_RETURN(
        Detonation done,
        Detonate(std::move(inputs.cell), sandbox, inputs.rules, inputs.raw,
                 {.may_follow_links = !old && job.kind != JobKind::kRedraft, .journal = journal}));
    RETURN_IF_ERROR(record.Await());
    record.BeginStoring(done.report, std::move(done.previews), done.cell.info());
    inputs.report = std::move(done.report);
    return std::move(done.cell);
  }

  void Run(const TriageJob& job) const {
    count_->During([&] { Serve(job); });
  }

  void Serve(const TriageJob& job) const {
    Result<JobInputs> inputs = Gather(job);
    if (!inputs.ok()) return Postpone(job, inputs.error());

    JobRecord record(*store_, job.lease);
    const Journal journal = [&](const Event& event) { return record.Add(event); };
    Result<SealedCell> cell = Open(job, *inputs, journal, record);
    if (cell.ok() && job.kind == JobKind::kGate) {
      if (const Status stored = record.Await(); !stored.ok()) return Postpone(job, stored.error());
      return Log("detonated", {{"id", job.message.id},
                               {"queue_id", job.message.envelope.queue_id},
                               {"cell", cell->info().id},
                               {"verdict", Name(VerdictOf(*inputs->report))},
                               {"ms", fmt::format("{:.0f}", cell->info().run_ms)}});
    }
    const Result<TriageOutcome> outcome =
        cell.ok() ? triager_->Triage(*cell, inputs->resources, job, journal,
                                     [&] { return record.Await(); })
                  : cell.error();
    if (const Status stored = record.Await(); !stored.ok()) return Postpone(job, stored.error());
    if (!outcome.ok()) return Abandon(job, outcome.error());

    const CellInfo& info = cell->info();
    if (RecordPatiently(job.lease, [&] { return store_->FinishJob(job.lease, *outcome, info); })) {
      Log("triaged", {{"id", job.message.id},
                      {"queue_id", job.message.envelope.queue_id},
                      {"cell", info.id},
                      {"verdict", Name(VerdictOf(*inputs->report))},
                      {"category", outcome->triage.category},
                      {"by", outcome->author},
                      {"ms", fmt::format("{:.0f}", info.run_ms)}});
    }
  }

  // The host is at fault, so the message keeps its attempts.
  void Postpone(const TriageJob& job, const Error& error) const {
    const Duration delay = std::max<Duration>(settings_->retry_delay, std::chrono::seconds(1));
    Log("triage-postponed", {{"id", job.message.id},
                             {"queue_id", job.message.envelope.queue_id},
                             {"reason", error.message}});
    RecordPatiently(job.lease,
                    [&] { return store_->PostponeJob(job.lease, error.message, delay); });
  }

  void Abandon(const TriageJob& job, const Error& error) const {
    std::optional<Duration> retry_in;
    if (job.attempt < settings_->attempts) retry_in = BackOff(settings_->retry_delay, job.attempt);
    Log(retry_in ? "triage-deferred" : "triage-failed",
        {{"id", job.message.id},
         {"queue_id", job.message.envelope.queue_id},
         {"attempt", std::to_string(job.attempt)},
         {"reason", error.message}});
    RecordPatiently(job.lease, [&] { return store_->FailJob(job.lease, error.message, retry_in); });
  }

  Store* store_;
  CellSource take_cell_;
  Triager* triager_;
  const SandboxSettings* sandbox_;
  const TriageSettings* settings_;
  WorkCount* count_;
};

}  // namespace

Status RunTriage(Store& store, const SandboxSettings& sandbox, const TriageSettings& settings,
                 const WorkEvents& events) {
  Triager triager(settings, &store);
  for (const auto& [mailbox, drafting] : settings.mailboxes) {
    if (const Result<MailboxResources> resources = triager.Gather(mailbox); !resources.ok()) {
      Log("templates-faulty", {{"mailbox", mailbox}, {"reason", resources.error().message}});
    }
  }
  if (const Status swept = SweepRoles(settings.lookups); !swept.ok()) {
    Log("roles-not-swept", {{"reason", swept.error().message}});
  }
  ASSIGN_OR_RETURN(const std::unique_ptr<CellFactory> factory, CellFactory::Open(sandbox));
  RETURN_IF_ERROR(factory->MakeCell());
  Log("cells", {{"accel", Name(factory->hardware().accel)},
                {"why_emulated", factory->why_no_kvm()},
                {"why_no_network", factory->why_no_network()}});

  WorkCount count;
  CellPool pool(*factory, sandbox, [&] { return count.busy == 0 && HasSpareProcessor(); });
  const Worker worker(
      store, [&] { return pool.Take(); }, triager, sandbox, settings, count);
  const auto figures = [&]() -> Figures {
    const CellPool::Stock stock = pool.stock();
    return {{"workers", sandbox.workers},
            {"busy", count.busy.load()},
            {"done", count.done.load()},
            {"pool", sandbox.pool},
            {"pooled", stock.cells},
            {"rehearsed", stock.rehearsed},
            {"pool_bytes", stock.private_bytes},
            {"kvm", factory->hardware().accel == Accelerator::kKvm}};
  };
  // An import works beside the service, and is not the service.
  const std::jthread presence =
      events.on_batch_progress ? std::jthread() : KeepPresent(store, "triage", figures);
  return RunWorkLoop(store, {.work = Work::kTriage,
                             .threads = sandbox.workers,
                             .claim = [&](JobFilter filter) { return worker.Claim({}, filter); },
                             .events = events});
}

Status RunTriageOf(const std::string& id, Store& store, const SandboxSettings& sandbox,
                   const TriageSettings& settings) {
  std::unique_ptr<CellFactory> factory;
  const auto make_cell = [&]() -> Result<OpenCell> {
    ASSIGN_OR_RETURN(factory, CellFactory::Open(sandbox));
    return factory->MakeCell();
  };
  Triager triager(settings, &store);
  WorkCount count;
  const Worker worker(store, make_cell, triager, sandbox, settings, count);
  ASSIGN_OR_RETURN(const std::optional<Task> task, worker.Claim(id, JobFilter::kAny));
  if (task) RunTask(store, *task);
  return {};
}

}  // namespace mailcell
