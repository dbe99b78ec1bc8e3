#include "triage/worker.h"

#include <algorithm>
#include <future>

#include "base/log.h"
#include "base/text.h"
#include "sandbox/cell_pool.h"
#include "sandbox/vmm/host.h"
#include "storage/lookup/session.h"
#include "storage/queue/presence.h"
#include "triage/detonation.h"
#include "triage/preview_png.h"

namespace mailcell::triage {
namespace {

// What one job writes before its outcome. The first failure stands, and is the host's fault.
class JobRecord {
 public:
  JobRecord(storage::Jobs& jobs, const storage::Lease& lease) : jobs_(&jobs), lease_(&lease) {}

  // Encodes and stores on another thread, while the cell runs the built-in model.
  void BeginStoring(Report report, std::vector<Preview> previews, CellInfo cell) {
    storing_ =
        std::async(std::launch::async,
                   [this, report = std::move(report), previews = std::move(previews),
                    cell = std::move(cell)]() -> Status {
                     ASSIGN_OR_RETURN(const std::vector<PngPreview> pngs, EncodePngs(previews));
                     return jobs_->StoreReport(*lease_, report, pngs, cell);
                   });
  }

  Status Await() {
    if (storing_.valid()) fault_ = storing_.get();
    return fault_;
  }

  Status Add(const host::Event& event) {
    if (Await().ok()) fault_ = jobs_->Record(*lease_, event);
    return fault_;
  }

 private:
  storage::Jobs* jobs_;
  const storage::Lease* lease_;
  Status fault_;
  std::future<Status> storing_;
};

class Worker {
 public:
  using CellSource = std::function<Result<sandbox::OpenCell>()>;

  Worker(storage::Jobs& jobs, CellSource take_cell, Triager& triager,
         const sandbox::SandboxSettings& sandbox, const TriageSettings& settings,
         storage::WorkCount& count)
      : jobs_(&jobs),
        take_cell_(std::move(take_cell)),
        triager_(&triager),
        sandbox_(&sandbox),
        settings_(&settings),
        count_(&count) {}

  Result<std::optional<storage::Task>> Claim(const std::string& only_id,
                                             storage::JobFilter filter) const {
    ASSIGN_OR_RETURN(std::optional<storage::TriageJob> job,
                     jobs_->ClaimJob(storage::kLeaseTerm, settings_->attempts, only_id, filter));
    if (!job) return std::optional<storage::Task>();
    return std::optional(storage::Task{job->lease, [this, claimed = *job] { Run(claimed); }});
  }

 private:
  // All that a job needs from the host, gathered before the message can be to blame.
  struct JobInputs {
    MailboxResources resources;
    Rules rules;
    std::string raw;
    std::optional<Report> report;  // From the store, for a job that begins after it.
    sandbox::OpenCell cell;
  };

  Result<JobInputs> Gather(const storage::TriageJob& job) const {
    // A faulty template must not keep the MTA waiting.
    MailboxResources resources;
    if (job.kind != storage::JobKind::kGate) {
      ASSIGN_OR_RETURN(resources, triager_->Gather(job.message.mailbox));
    }
    ASSIGN_OR_RETURN(Rules rules, LoadRules(*sandbox_));
    ASSIGN_OR_RETURN(std::string raw, jobs_->RawMail(job.message.id));
    std::optional<Report> report;
    // A job that only files must not put its lighter reading in the place of a full one.
    if (job.message.cell && job.kind != storage::JobKind::kTriage &&
        job.kind != storage::JobKind::kGate) {
      ASSIGN_OR_RETURN(report, jobs_->StoredReport(job.message.id));
      // Or the draft would greet whoever forwarded the mail.
      const storage::HeaderFacts& headers = job.message.headers;
      if (report && headers.origin == storage::Origin::kPerson &&
          !EqualsIgnoreCase(headers.requester, headers.from_address))
        report->from_name.clear();
    }
    ASSIGN_OR_RETURN(sandbox::OpenCell cell, take_cell_());
    return JobInputs{std::move(resources), std::move(rules), std::move(raw), std::move(report),
                     std::move(cell)};
  }

  // Takes the cell as far as the seal.
  Result<sandbox::SealedCell> Open(const storage::TriageJob& job, JobInputs& inputs,
                                   const host::Journal& journal, JobRecord& record) const {
    if (inputs.report) {
      return std::move(inputs.cell)
          .Recall({Now(), sandbox_->limits}, inputs.raw, *inputs.report, sandbox_->deadline);
    }
    sandbox::SandboxSettings sandbox = *sandbox_;
    const bool old = job.kind == storage::JobKind::kHistory;
    if (old) sandbox.limits.previews = sandbox.limits.ocr_pages = 0;
    ASSIGN_OR_RETURN(Detonation done,
                     Detonate(std::move(inputs.cell), sandbox, inputs.rules, inputs.raw,
                              {.may_follow_links = !old && job.kind != storage::JobKind::kRedraft,
                               .journal = journal}));
    RETURN_IF_ERROR(record.Await());
    record.BeginStoring(done.report, std::move(done.previews), done.cell.info());
    inputs.report = std::move(done.report);
    return std::move(done.cell);
  }

  void Run(const storage::TriageJob& job) const {
    count_->During([&] { Serve(job); });
  }

  void Serve(const storage::TriageJob& job) const {
    Result<JobInputs> inputs = Gather(job);
    if (!inputs.ok()) return Postpone(job, inputs.error());

    JobRecord record(*jobs_, job.lease);
    const host::Journal journal = [&](const host::Event& event) { return record.Add(event); };
    Result<sandbox::SealedCell> cell = Open(job, *inputs, journal, record);
    if (cell.ok() && job.kind == storage::JobKind::kGate) {
      if (const Status stored = record.Await(); !stored.ok()) return Postpone(job, stored.error());
      return Log("detonated", {{"id", job.message.id},
                               {"queue_id", job.message.envelope.queue_id},
                               {"cell", cell->info().id},
                               {"verdict", Name(VerdictOf(*inputs->report))},
                               {"ms", fmt::format("{:.0f}", cell->info().run_ms)}});
    }
    const Result<storage::TriageOutcome> outcome =
        cell.ok() ? triager_->Triage(*cell, inputs->resources, job, journal,
                                     [&] { return record.Await(); })
                  : cell.error();
    if (const Status stored = record.Await(); !stored.ok()) return Postpone(job, stored.error());
    if (!outcome.ok()) return Abandon(job, outcome.error());

    const CellInfo& info = cell->info();
    if (storage::RecordPatiently(job.lease,
                                 [&] { return jobs_->FinishJob(job.lease, *outcome, info); })) {
      Log("triaged", {{"id", job.message.id},
                      {"queue_id", job.message.envelope.queue_id},
                      {"cell", info.id},
                      {"verdict", Name(VerdictOf(*inputs->report))},
                      {"category", outcome->triage.category},
                      {"by", outcome->author.name},
                      {"ms", fmt::format("{:.0f}", info.run_ms)}});
    }
  }

  // The host is at fault, so the message keeps its attempts.
  void Postpone(const storage::TriageJob& job, const Error& error) const {
    const Duration delay = std::max<Duration>(settings_->retry_delay, std::chrono::seconds(1));
    Log("triage-postponed", {{"id", job.message.id},
                             {"queue_id", job.message.envelope.queue_id},
                             {"reason", error.message}});
    storage::RecordPatiently(job.lease,
                             [&] { return jobs_->PostponeJob(job.lease, error.message, delay); });
  }

  void Abandon(const storage::TriageJob& job, const Error& error) const {
    std::optional<Duration> retry_in;
    if (job.attempt < settings_->attempts) retry_in = BackOff(settings_->retry_delay, job.attempt);
    Log(retry_in ? "triage-deferred" : "triage-failed",
        {{"id", job.message.id},
         {"queue_id", job.message.envelope.queue_id},
         {"attempt", std::to_string(job.attempt)},
         {"reason", error.message}});
    storage::RecordPatiently(job.lease,
                             [&] { return jobs_->FailJob(job.lease, error.message, retry_in); });
  }

  storage::Jobs* jobs_;
  CellSource take_cell_;
  Triager* triager_;
  const sandbox::SandboxSettings* sandbox_;
  const TriageSettings* settings_;
  storage::WorkCount* count_;
};

}  // namespace

Status RunTriage(storage::Jobs& jobs, const sandbox::SandboxSettings& sandbox,
                 const TriageSettings& settings, const storage::WorkEvents& events) {
  Triager triager(settings, &jobs);
  for (const auto& [mailbox, drafting] : settings.mailboxes) {
    if (const Result<MailboxResources> resources = triager.Gather(mailbox); !resources.ok()) {
      Log("templates-faulty", {{"mailbox", mailbox}, {"reason", resources.error().message}});
    }
  }
  if (const Status swept = storage::lookup::SweepRoles(settings.lookups); !swept.ok()) {
    Log("roles-not-swept", {{"reason", swept.error().message}});
  }
  ASSIGN_OR_RETURN(const std::unique_ptr<sandbox::CellFactory> factory,
                   sandbox::CellFactory::Open(sandbox));
  RETURN_IF_ERROR(factory->MakeCell());
  Log("cells", {{"accel", Name(factory->hardware().accel)},
                {"why_emulated", factory->why_no_kvm()},
                {"why_no_network", factory->why_no_network()}});

  storage::WorkCount count;
  sandbox::CellPool pool(*factory, sandbox,
                         [&] { return count.busy == 0 && sandbox::vmm::HasSpareProcessor(); });
  const Worker worker(
      jobs, [&] { return pool.Take(); }, triager, sandbox, settings, count);
  const auto figures = [&]() -> storage::Figures {
    const sandbox::CellPool::Stock stock = pool.stock();
    return {{"workers", sandbox.workers},
            {"busy", count.busy.load()},
            {"done", count.done.load()},
            {"pool", sandbox.pool},
            {"pooled", stock.cells},
            {"rehearsed", stock.rehearsed},
            {"pool_bytes", stock.private_bytes},
            {"kvm", factory->hardware().accel == sandbox::Accelerator::kKvm}};
  };
  // An import works beside the service, and is not the service.
  const std::jthread presence =
      events.on_batch_progress ? std::jthread() : storage::KeepPresent(jobs, "triage", figures);
  return storage::RunWorkLoop(
      jobs, {.work = storage::Work::kTriage,
             .threads = sandbox.workers,
             .claim = [&](storage::JobFilter filter) { return worker.Claim({}, filter); },
             .events = events});
}

Status RunTriageOf(const std::string& id, storage::Jobs& jobs,
                   const sandbox::SandboxSettings& sandbox, const TriageSettings& settings) {
  std::unique_ptr<sandbox::CellFactory> factory;
  const auto make_cell = [&]() -> Result<sandbox::OpenCell> {
    ASSIGN_OR_RETURN(factory, sandbox::CellFactory::Open(sandbox));
    return factory->MakeCell();
  };
  Triager triager(settings, &jobs);
  storage::WorkCount count;
  const Worker worker(jobs, make_cell, triager, sandbox, settings, count);
  ASSIGN_OR_RETURN(const std::optional<storage::Task> task,
                   worker.Claim(id, storage::JobFilter::kAny));
  if (task) storage::RunTask(jobs, *task);
  return {};
}

}  // namespace mailcell::triage
