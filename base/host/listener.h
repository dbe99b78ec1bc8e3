// A server on loopback that notes what reaches it, for the selftest and the tests.
#pragma once

#include <functional>
#include <future>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "base/fd.h"

namespace mailcell::host {

// On a free port. `address` is in 127.0.0.0/8.
Result<Fd> ListenOnLoopback(const char* address = "127.0.0.1");
int PortOf(const Fd& socket);

class Listener {
 public:
  // Serves one connection, on a thread of its own, and returns what was heard on it.
  using Service = std::function<std::string(const Fd& connection)>;

  static Result<std::unique_ptr<Listener>> Start(Service service,
                                                 const char* address = "127.0.0.1");
  ~Listener();

  int port() const { return PortOf(socket_); }
  const std::string& authority() const { return authority_; }
  // One entry for each connection so far. Waits for those that are being served.
  std::vector<std::string> Heard();

 private:
  Listener() = default;
  void Accept();

  Service service_;
  Fd socket_;
  std::string authority_;
  std::mutex mutex_;
  std::list<Fd> connections_;                           // Guarded by mutex_.
  std::vector<std::shared_future<std::string>> heard_;  // Guarded by mutex_.
  std::jthread thread_;
};

// Up to and with `end`. Nothing if the other side hangs up first, or is silent for a minute.
std::optional<std::string> ReadThrough(const Fd& socket, std::string_view end);
// With its body. Empty if no whole header arrives.
std::string ReadHttpRequest(const Fd& socket);
// That the other side has gone is no fault.
void Say(const Fd& socket, std::string_view bytes);

}  // namespace mailcell::host
