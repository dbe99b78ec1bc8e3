#include "tests/system/cells/link_server.h"

#include "base/text.h"
#include "tests/support/results.h"
#include "tests/support/smtp.h"

namespace mailcell {

std::string Page(std::string_view body, std::string_view fields) {
  return fmt::format("HTTP/1.1 200 OK\r\n{}\r\n{}", fields, body);
}

std::string RedirectTo(std::string_view location) {
  return fmt::format("HTTP/1.1 302 Found\r\nLocation: {}\r\n\r\n", location);
}

LinkServer::LinkServer(int number) {
  const auto service = [this](const Fd& connection) {
    ++open_;
    Converse(connection);
    --open_;
    return "";
  };
  listener_ = Must(host::Listener::Start(service, fmt::format("127.0.0.{}", number).c_str()));
}

void LinkServer::Serve(const std::string& target, std::string answer) {
  const std::lock_guard lock(mutex_);
  routes_[target] = {std::move(answer), false};
}

void LinkServer::Stall(const std::string& target, std::string answer) {
  const std::lock_guard lock(mutex_);
  routes_[target] = {std::move(answer), true};
}

std::string LinkServer::Url(std::string_view target) const {
  return fmt::format("http://{}{}", listener_->authority(), target);
}

std::vector<std::string> LinkServer::Targets() {
  const std::lock_guard lock(mutex_);
  return targets_;
}

void LinkServer::Converse(const Fd& connection) {
  std::unique_lock lock(mutex_);
  const std::size_t index = targets_.size();
  targets_.emplace_back();
  lock.unlock();
  const std::string request = host::ReadHttpRequest(connection);
  if (request.empty()) return;
  lock.lock();
  targets_[index] = Split(request, ' ').at(1);
  const Route route = routes_[targets_[index]];
  lock.unlock();
  host::Say(connection, route.answer);
  if (route.stalls) AwaitHangUp(connection);
}

}  // namespace mailcell
