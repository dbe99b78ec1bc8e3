// The same figures for a person, for a script and for Prometheus.
#pragma once

#include <string>
#include <vector>

#include "app/monitor/alerts.h"
#include "storage/queue/maintenance.h"

namespace mailcell::app::monitor {

struct Overview {
  HealthSnapshot health;
  storage::SpoolLimits limits;
  std::vector<Alert> alerts;
};

Result<Overview> ReadOverview(storage::Maintenance& maintenance, const Config& config);

std::string StatusText(const Overview& overview, std::size_t columns);
std::string StatusJson(const Overview& overview);
// In the text format 0.0.4.
std::string MetricsText(const Overview& overview);

// The sum of one figure over the processes of a role.
std::int64_t FigureOf(const HealthSnapshot& health, std::string_view role,
                      const std::string& figure);
// A tally with all of `labels`, also those that were never counted.
template <typename Labels>
storage::Figures TallyWith(const HealthSnapshot& health, const std::string& name,
                           const Labels& labels) {
  storage::Figures tally = health.TallyOf(name);
  for (const char* label : labels) tally.emplace(label, 0);
  return tally;
}
inline double SecondsOf(Duration duration) {
  return std::chrono::duration<double>(duration).count();
}

}  // namespace mailcell::app::monitor
