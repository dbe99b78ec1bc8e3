// HTTP/1.1 with limits on connections, sizes and time. Only server.cc includes Boost.Beast.
#pragma once

#include <functional>

#include "approval/web/request.h"
#include "approval/web/settings.h"

namespace mailcell::approval::web {

class Handler {
 public:
  virtual ~Handler() = default;

  // Slow requests share one thread of their own, so that a flood of them holds up no others. This
  // must not block.
  virtual bool IsSlow(const Request& request) const = 0;
  // These two may block, and are called from several threads at once.
  // Whether a body of more than a form's usual size is worth reading. `head` has no body yet.
  virtual bool MayUpload(const Request& head) = 0;
  virtual Response Handle(const Request& request) = 0;
};

// Calls `on_ready` once it listens, and returns after SIGTERM or SIGINT.
Status ServeHttp(const WebSettings& settings, Handler& handler,
                 const std::function<void()>& on_ready);

}  // namespace mailcell::approval::web
