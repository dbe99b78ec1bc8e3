// The role `web`: the review desk in a browser.
#pragma once

#include <functional>
#include <string>

#include "approval/desk/desk.h"
#include "approval/web/settings.h"

namespace mailcell::approval::web {

// Calls `on_ready` once it listens, and returns after SIGTERM or SIGINT.
Status RunWebDesk(const Desk& desk, AccountStore& accounts, const WebSettings& settings,
                  const std::function<void()>& on_ready);

}  // namespace mailcell::approval::web
