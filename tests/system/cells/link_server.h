// A web server on loopback that answers with the very bytes that a test gives it.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "base/host/listener.h"

namespace mailcell {

std::string Page(std::string_view body, std::string_view fields = {});
std::string RedirectTo(std::string_view location);

class LinkServer {
 public:
  // On 127.0.0.`number`.
  explicit LinkServer(int number = 1);

  // `answer` is sent for `target`, and then the server hangs up. Any other target gets 404.
  void Serve(const std::string& target, std::string answer);
  // The same, but the server then waits for the client to hang up.
  void Stall(const std::string& target, std::string answer);

  int port() const { return listener_->port(); }
  std::string Url(std::string_view target) const;
  // One for each connection so far: the target that it asked for, if any.
  std::vector<std::string> Targets();
  int open_connections() const { return open_; }

 private:
  struct Route {
    std::string answer = "HTTP/1.1 404 Not Found\r\n\r\n";
    bool stalls = false;
  };

  void Converse(const Fd& connection);

  std::mutex mutex_;
  std::map<std::string, Route> routes_;  // Guarded by mutex_.
  std::vector<std::string> targets_;     // Guarded by mutex_.
  std::atomic<int> open_ = 0;
  std::unique_ptr<host::Listener> listener_;
};

}  // namespace mailcell
