// The loop of a role that works through leased rows: triage or dispatch.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <vector>

#include "storage/queue/part.h"

namespace mailcell::storage::inline queue {

// Short, so that the work of a killed process resumes soon. The loop renews it meanwhile.
inline constexpr Duration kLeaseTerm = std::chrono::seconds(15);

struct Task {
  Lease lease;
  std::function<void()> run;  // May block. Stores its own outcome.
};

struct WorkEvents {
  // Called once, when the loop is watching for work and for signals.
  std::function<void()> on_ready;
  // If set, it is called after each task, and the loop ends once no work is due.
  std::function<void()> on_batch_progress;
};

struct WorkPlan {
  Work work = Work::kTriage;
  // As many again are kept for urgent tasks, so that these never wait for a slow ordinary one.
  std::size_t threads = 1;
  // Leases the next task for kLeaseTerm, if one is due.
  std::function<Result<std::optional<Task>>(JobFilter)> claim;
  WorkEvents events;
  // If set, it gets the leases of the tasks that still run some seconds after a signal, and ends
  // the process.
  std::function<void(const std::vector<Lease>&)> give_up;
};

// Sleeps until work is added or falls due, and runs it on a pool of threads. After SIGTERM or
// SIGINT it claims no more, and returns when the running tasks are done.
Status RunWorkLoop(WorkSource& source, const WorkPlan& plan);

// Runs one task on this thread, and renews its lease meanwhile.
void RunTask(WorkSource& source, const Task& task);

// Calls `record` again for as long as the database is locked or away, and for a minute if it is
// failing: an outcome that is known is worth waiting for. Logs and returns false if it stays
// unrecorded.
bool RecordPatiently(const Lease& lease, const std::function<Status()>& record);

}  // namespace mailcell::storage::inline queue
