#pragma once

#include <memory>

#include "base/fd.h"

namespace boost::asio {
class io_context;
}

namespace mailcell {

// The host's end of a cell's network: an HTTP proxy on the one socket that the guest can reach.
// It allows no destination, and so answers every request with 403.
class Gateway {
 public:
  // Serves `listener` whenever `io` runs. `io` must outlive the gateway.
  Gateway(boost::asio::io_context& io, Fd listener);
  // Closes the listener and every connection made through it.
  ~Gateway();

 private:
  class Server;
  std::shared_ptr<Server> server_;
};

}  // namespace mailcell
