// The milter role.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "milter/routing.h"
#include "milter/socket.h"
#include "storage/store.h"

namespace mailcell {

// What happens to mail while we are down, or cannot store it.
enum class WhenDown { kDefer, kAccept };
constexpr auto NamesOf(WhenDown) { return std::array{"defer", "accept"}; }

struct MilterSettings {
  std::optional<MilterSocket> socket;
  unsigned socket_mode = 0660;
  std::vector<Mailbox> mailboxes;
  WhenDown when_down = WhenDown::kDefer;
};

// Serves until SIGTERM, SIGINT or SIGHUP, lets the messages under way finish, and then ends the
// process, because libmilter's threads cannot be joined. Returns only if it cannot listen.
// Call it on the main thread, before any other exists. `settings.socket` must be set.
Error RunMilter(Store& store, const MilterSettings& settings,
                const std::function<void()>& on_ready);

}  // namespace mailcell
