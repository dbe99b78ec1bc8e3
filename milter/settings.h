#pragma once

#include <optional>
#include <string>
#include <vector>

#include "milter/socket.h"
#include "storage/intake/routing.h"
#include "storage/queue/records.h"

namespace mailcell::milter {

// What happens to mail while we are down, or cannot store it.
enum class WhenDown { kDefer, kAccept };
constexpr auto NamesOf(WhenDown) { return std::array{"defer", "accept"}; }

struct MilterSettings {
  std::optional<MilterSocket> socket;
  unsigned socket_mode = 0660;
  std::vector<storage::intake::Mailbox> mailboxes;
  WhenDown when_down = WhenDown::kDefer;
  storage::SpoolLimits spool;
  std::vector<std::string> release_command;  // If empty, the helper that came with mailcell.
};

}  // namespace mailcell::milter
