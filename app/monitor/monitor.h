// The monitor role: raises alerts, erases what has outlived the retention, and serves the metrics.
#pragma once

#include <functional>
#include <stop_token>

#include "app/config/config.h"
#include "storage/queue/maintenance.h"

namespace mailcell::app::monitor {

// Returns after SIGTERM or SIGINT.
Status RunMonitor(storage::Maintenance& maintenance, const Config& config,
                  const std::function<void()>& on_ready);

// In small steps, so that the milter never waits long. Returns how many messages are gone.
Result<std::int64_t> ApplyRetention(storage::Maintenance& maintenance, Timestamp cutoff,
                                    const std::string& actor, const std::stop_token& stop = {});

}  // namespace mailcell::app::monitor
