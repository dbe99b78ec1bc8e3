#include "base/host/periodic_task.h"

#include <condition_variable>
#include <mutex>

#include "base/log.h"

namespace mailcell::host {

std::jthread PeriodicTask(std::string name, Duration pause,
                          std::function<Status(const std::stop_token&)> task) {
  return std::jthread(
      [name = std::move(name), pause, task = std::move(task)](const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any sleeper;
        bool failing = false;
        while (!stop.stop_requested()) {
          const Status status = task(stop);
          const bool failed = !status.ok() && status.error().code != Code::kConflict;
          if (failed && !failing)
            Log("chore-failed", {{"chore", name}, {"reason", status.error().message}});
          if (failing && !failed) Log("chore-resumed", {{"chore", name}});
          failing = failed;
          sleeper.wait_for(lock, stop, pause, [] { return false; });
        }
      });
}

}  // namespace mailcell::host
