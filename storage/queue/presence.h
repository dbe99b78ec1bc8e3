// Lets `status` and the metrics see a role that runs in another process.
#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <thread>

#include "storage/queue/health.h"
#include "storage/queue/part.h"

namespace mailcell::storage::inline queue {

// A role that has said nothing for so long counts as gone.
inline constexpr Duration kPresenceTerm = std::chrono::seconds(90);

std::string HostName();

struct WorkCount {
  std::atomic<std::int64_t> busy = 0;
  std::atomic<std::int64_t> done = 0;

  void During(const std::function<void()>& task) {
    ++busy;
    task();
    --busy;
    ++done;
  }
};

// Announces the role from a thread: at once, and whenever `figures` change or the term requires. It
// adds the host's "load" in hundredths and its "cores", and turns a count of what was "done" into
// "per_minute". When the thread is stopped, the role departs.
std::jthread KeepPresent(Part& part, std::string role, std::function<Figures()> figures = {});

}  // namespace mailcell::storage::inline queue
