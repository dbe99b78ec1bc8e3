// Work that recurs, on a thread of its own so that it delays nothing else.
#pragma once

#include <functional>
#include <string>
#include <thread>

#include "base/result.h"
#include "base/time.h"

namespace mailcell::host {

// Runs `task` now and after each `pause`. A lasting fault is logged once. kConflict is none: it
// means that another process has done the work.
std::jthread PeriodicTask(std::string name, Duration pause,
                          std::function<Status(const std::stop_token&)> task);

}  // namespace mailcell::host
