#include "app/monitor/hosts.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "app/monitor/views.h"
#include "base/mapped.h"
#include "base/text.h"

namespace mailcell::app::monitor {
namespace {

std::string RoleWithLoad(storage::RolePresence one) {
  std::vector<std::string> parts;
  if (one.figures.contains("workers"))
    parts.push_back(fmt::format("{} of {} busy", one.figures["busy"], one.figures["workers"]));
  if (one.figures.contains("per_minute"))
    parts.push_back(fmt::format("{} a minute", one.figures["per_minute"]));
  return parts.empty() ? one.role : fmt::format("{} ({})", one.role, Join(parts, ", "));
}

}  // namespace

std::vector<HostLoad> HostsIn(const HealthSnapshot& health) {
  std::map<std::string, HostLoad> by_name;
  const auto host_of = [&](storage::RolePresence one) -> HostLoad& {
    HostLoad& host = by_name.try_emplace(one.host, HostLoad{one.host}).first->second;
    if (one.silent_for < host.silent_for) {
      host.silent_for = one.silent_for;
      host.load = static_cast<double>(one.figures["load"]) / 100;
      host.cores = one.figures["cores"];
    }
    return host;
  };
  for (const storage::RolePresence& one : health.roles) host_of(one).roles.push_back(one);
  for (const storage::RolePresence& one : health.lost_roles) host_of(one).lost_roles.push_back(one);
  return Mapped(by_name, [](const auto& entry) { return entry.second; });
}

bool AllUnderKvm(const HealthSnapshot& health) {
  const std::int64_t under_kvm = FigureOf(health, "triage", "kvm");
  return under_kvm > 0 &&
         under_kvm == std::ranges::count(health.roles, "triage", &storage::RolePresence::role);
}

std::string HostText(const HostLoad& host) {
  std::vector<std::string> roles = Mapped(host.roles, RoleWithLoad);
  for (const storage::RolePresence& one : host.lost_roles)
    roles.push_back(fmt::format("{} (silent for {})", one.role, FormatAge(one.silent_for)));
  std::string text = fmt::format("{}: {}", host.name, Join(roles, ", "));
  if (!host.roles.empty())
    text += fmt::format("; load {:.2f} on {} {}", host.load, host.cores,
                        host.cores == 1 ? "core" : "cores");
  return text;
}

}  // namespace mailcell::app::monitor
