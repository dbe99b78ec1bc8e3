#pragma once

#include <optional>
#include <string>
#include <vector>

#include "storage/intake/routing.h"
#include "milter/socket.h"
#include "storage/queue/records.h"

namespace mailcell {

// What happens to mail while we are down, or cannot store it.
enum class WhenDown { kDefer, kAccept };
constexpr auto NamesOf(WhenDown) { return std::array{"defer", "accept"}; }

struct MilterSettings {
  std::optional<MilterSocket> socket;
  unsigned socket_mode = 0660;
  std::vector<Mailbox> mailboxes;
  WhenDown when_down = WhenDown::kDefer;
  SpoolLimits spool;
  std::vector<std::string> release_command;  // If empty, the helper that came with mailcell.
};

}  // namespace mailcell
