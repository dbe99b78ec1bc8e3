// Servers on loopback that stand outside the cell and note what reaches them.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "base/fd.h"

namespace mailcell::app::selftest {

class Listener {
 public:
  // Serves one connection, and returns what was heard on it.
  using Service = std::function<std::string(const Fd& connection)>;

  // `address` is in 127.0.0.0/8.
  static Result<std::unique_ptr<Listener>> Start(const char* address, Service service);
  ~Listener();

  int port() const { return port_; }
  const std::string& authority() const { return authority_; }
  // One entry for each connection, including one that is being served.
  std::vector<std::string> Heard();

 private:
  Listener() = default;
  void Serve(const Service& service);

  Fd socket_;
  int port_ = 0;
  std::string authority_;
  std::mutex mutex_;
  std::vector<std::string> heard_;  // Guarded by mutex_.
  std::jthread thread_;
};

struct HttpAnswer {
  std::string status = "200 OK";
  std::string fields = "Content-Type: text/plain\r\n";
  std::string body;
};

// What is heard is the request's first line and its body, without the fields that hold a key.
Listener::Service HttpService(std::function<HttpAnswer(const std::string& request)> answer);
// Accepts every mail. What is heard is all that the client said.
std::string SmtpService(const Fd& connection);

}  // namespace mailcell::app::selftest
