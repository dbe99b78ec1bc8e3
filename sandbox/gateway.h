#pragma once

#include <memory>

#include "base/fd.h"
#include "base/host/event.h"
#include "sandbox/links/resolver.h"
#include "sandbox/links/settings.h"

namespace boost::asio {
class io_context;
}

namespace mailcell::sandbox {

struct GatewayRules {
  links::LinkSettings links;
  // Gets "fetch" before each connection is made, and "refused".
  host::Journal journal = host::Unrecorded;
  links::Resolver resolver = links::ResolveName;
};

// The host's end of a cell's network: an HTTP proxy on the one socket that the guest can reach.
// It resolves a name once, judges the addresses, and connects to one that it judged. What a server
// sends is passed on unread (G2).
class Gateway {
 public:
  // Serves `listener` whenever `io` runs, on one thread. `io` must outlive the gateway.
  Gateway(boost::asio::io_context& io, Fd listener);
  // Closes the listener and both ends of every connection, and waits for nothing.
  ~Gateway();

  // Until this is called, every request is refused.
  void SetRules(GatewayRules rules);

 private:
  class Server;
  std::shared_ptr<Server> server_;
};

}  // namespace mailcell::sandbox
