#include "sandbox/triage_worker.h"

#include <algorithm>

#include "base/log.h"
#include "sandbox/cell_pool.h"
#include "sandbox/detonation.h"

namespace mailcell {
namespace {

class Worker {
 public:
  Worker(Store& store, CellPool& pool, const SandboxSettings& sandbox,
         const TriageSettings& settings)
      : store_(&store), pool_(&pool), sandbox_(&sandbox), settings_(&settings) {}

  Result<std::optional<Task>> Claim() const {
    ASSIGN_OR_RETURN(std::optional<TriageJob> job,
                     store_->ClaimJob(kLeaseTerm, settings_->attempts));
    if (!job) return std::optional<Task>();
    return std::optional(Task{job->lease, [this, claimed = *job] { Run(claimed); }});
  }

 private:
  // All that a job needs from the host, gathered before the message can be to blame.
  struct Supplies {
    TriageContext context;
    Rules rules;
    std::string raw;
    OpenCell cell;
  };

  Result<Supplies> Gather(const Message& message) const {
    // A mailbox that has left the configuration still has its spooled mail triaged.
    const auto mailbox = settings_->mailboxes.find(message.mailbox);
    ASSIGN_OR_RETURN(TriageContext context,
                     LoadTriageContext(mailbox == settings_->mailboxes.end() ? DraftingSettings()
                                                                             : mailbox->second));
    context.wants_draft = message.heading.WantsDraft();
    ASSIGN_OR_RETURN(Rules rules, LoadRules(*sandbox_));
    ASSIGN_OR_RETURN(std::string raw, store_->RawMail(message.id));
    ASSIGN_OR_RETURN(OpenCell cell, pool_->Take());
    return Supplies{std::move(context), std::move(rules), std::move(raw), std::move(cell)};
  }

  void Run(const TriageJob& job) const {
    Result<Supplies> supplies = Gather(job.message);
    if (!supplies.ok()) return Postpone(job, supplies.error());

    Result<Detonation> done =
        Detonate(std::move(supplies->cell), *sandbox_, supplies->rules, supplies->raw);
    if (!done.ok()) return Abandon(job, done.error());
    // Stored before the model runs, so that nothing the model is talked into can erase a finding.
    const Status stored =
        store_->StoreReport(job.lease, done->report, done->previews, done->cell.info());
    if (!stored.ok()) {
      done = stored.error();  // Destroys the cell before the store is waited for.
      return Postpone(job, stored.error());
    }
    const Result<TriageResult> result = done->cell.Triage(supplies->context);
    if (!result.ok()) return Abandon(job, result.error());

    const CellInfo& info = done->cell.info();
    if (RecordPatiently(job.lease, [&] { return store_->FinishJob(job.lease, *result, info); })) {
      Log("triaged", {{"id", job.message.id},
                      {"cell", info.id},
                      {"verdict", Name(VerdictOf(done->report))},
                      {"category", result->triage.category},
                      {"ms", fmt::format("{:.0f}", info.run_ms)}});
    }
  }

  // The host is at fault, so the message keeps its attempts.
  void Postpone(const TriageJob& job, const Error& error) const {
    const Duration delay = std::max<Duration>(settings_->retry_delay, std::chrono::seconds(1));
    Log("triage-postponed", {{"id", job.message.id}, {"reason", error.message}});
    RecordPatiently(job.lease,
                    [&] { return store_->PostponeJob(job.lease, error.message, delay); });
  }

  void Abandon(const TriageJob& job, const Error& error) const {
    std::optional<Duration> retry_in;
    if (job.attempt < settings_->attempts) retry_in = BackOff(settings_->retry_delay, job.attempt);
    Log(retry_in ? "triage-deferred" : "triage-failed", {{"id", job.message.id},
                                                         {"attempt", std::to_string(job.attempt)},
                                                         {"reason", error.message}});
    RecordPatiently(job.lease, [&] { return store_->FailJob(job.lease, error.message, retry_in); });
  }

  Store* store_;
  CellPool* pool_;
  const SandboxSettings* sandbox_;
  const TriageSettings* settings_;
};

}  // namespace

Status RunTriage(Store& store, const SandboxSettings& sandbox, const TriageSettings& settings,
                 const WorkEvents& events) {
  for (const auto& [mailbox, drafting] : settings.mailboxes) {
    if (const auto context = LoadTriageContext(drafting); !context.ok()) {
      Log("templates-faulty", {{"mailbox", mailbox}, {"reason", context.error().message}});
    }
  }
  ASSIGN_OR_RETURN(const std::unique_ptr<CellFactory> factory, CellFactory::Open(sandbox));
  RETURN_IF_ERROR(factory->MakeCell());
  Log("cells", {{"accel", Name(factory->hardware().accel)},
                {"why_emulated", factory->why_no_kvm()},
                {"why_no_network", factory->why_no_network()}});

  CellPool pool(*factory, sandbox.pool);
  const Worker worker(store, pool, sandbox, settings);
  return RunWorkLoop(store, {.work = Work::kTriage,
                             .threads = sandbox.workers,
                             .claim = [&] { return worker.Claim(); },
                             .events = events});
}

}  // namespace mailcell
