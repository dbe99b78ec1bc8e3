#include <algorithm>
#include <thread>

#include "app/drafting.h"
#include "base/log.h"
#include "storage/queue/health.h"

namespace mailcell::app {
namespace {

constexpr Duration kPoll = std::chrono::milliseconds(50);
constexpr Duration kTimeForService = std::chrono::milliseconds(500);

Status CheckAnotherTriages(Store& store) {
  ASSIGN_OR_RETURN(const HealthSnapshot health, store.maintenance().ReadHealth());
  if (std::ranges::count(health.roles, "triage", &storage::RolePresence::role) > 0) return {};
  return Fail(Code::kBusy, "no host runs the triage role; the new draft comes when one does");
}

}  // namespace

Status AwaitRedraft(Store& store, const Config& config, const QueueRow& asked) {
  Deadline step_in = DeadlineAfter(kTimeForService);
  while (true) {
    ASSIGN_OR_RETURN(const Ticket message, store.queue().Get(asked.id));
    const bool waiting = message.state == MessageState::kSpooled;
    if (!waiting && message.state != MessageState::kTriaging) {
      if (message.revision != asked.revision) return {};
      return Fail(Code::kFailed, "there is no new draft: {}",
                  message.problem.empty() ? Name(message.state) : message.problem);
    }
    if (waiting && !message.problem.empty()) {
      return Fail(Code::kBusy, "{}; the service will try again", message.problem);
    }
    // A job that another process holds is left alone, unless its lease has lapsed.
    if (std::chrono::steady_clock::now() > step_in) {
      SilenceLog();
      RETURN_IF_ERROR(
          config.LeavesCellsToOthers()
              ? CheckAnotherTriages(store)
              : triage::RunTriageOf(asked.id, store.jobs(), config.sandbox, config.triage));
      step_in = DeadlineAfter(kTimeForService);
    } else {
      std::this_thread::sleep_for(kPoll);
    }
  }
}

}  // namespace mailcell::app
