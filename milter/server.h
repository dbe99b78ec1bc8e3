// The milter role.
#pragma once

#include <functional>

#include "milter/settings.h"
#include "storage/queue/spool.h"

namespace mailcell::milter {

// Serves until SIGTERM, SIGINT or SIGHUP, lets the messages under way finish, and then ends the
// process, because libmilter's threads cannot be joined. Returns only if it cannot listen.
// Call it on the main thread, before any other exists. `settings.socket` must be set.
// Many threads call `respell` at once.
Error RunMilter(storage::Spool& spool, const MilterSettings& settings,
                const storage::intake::Respell& respell, const std::function<void()>& on_ready);

}  // namespace mailcell::milter
