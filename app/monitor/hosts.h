// The roles that run, host by host.
#pragma once

#include <string>
#include <vector>

#include "storage/queue/health.h"

namespace mailcell::app::monitor {

struct HostLoad {
  std::string name;
  std::vector<storage::RolePresence> roles;
  std::vector<storage::RolePresence> lost_roles;
  // As the role that spoke last told them.
  double load = 0;
  std::int64_t cores = 0;
  Duration silent_for = Duration::max();
};

std::vector<HostLoad> HostsIn(const storage::HealthSnapshot& health);
// False if no host runs cells.
bool AllUnderKvm(const storage::HealthSnapshot& health);
// Such as "mx1: milter (12 a minute), dispatch (3 a minute); load 0.42 on 2 cores".
std::string HostText(const HostLoad& host);

}  // namespace mailcell::app::monitor
