#include "tests/system/cells/link_server.h"

#include <netinet/in.h>
#include <sys/socket.h>

#include <stdexcept>

#include "base/process.h"
#include "base/text.h"

namespace mailcell {
namespace {

bool AwaitInput(const Fd& socket, const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    if (WaitReadable(socket.get(), DeadlineAfter(Duration(20)))) return true;
  }
  return false;
}

}  // namespace

Fd ListenOnLoopback(int host) {
  Fd listener(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK - 1 + static_cast<unsigned>(host))}};
  if (bind(listener.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
      listen(listener.get(), 16) != 0) {
    throw std::runtime_error(SystemError("listen on", "loopback").message);
  }
  return listener;
}

int PortOf(const Fd& socket) {
  sockaddr_in address{};
  socklen_t size = sizeof address;
  getsockname(socket.get(), reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin_port);
}

std::string Page(std::string_view body, std::string_view fields) {
  return fmt::format("HTTP/1.1 200 OK\r\n{}\r\n{}", fields, body);
}

std::string RedirectTo(std::string_view location) {
  return fmt::format("HTTP/1.1 302 Found\r\nLocation: {}\r\n\r\n", location);
}

LinkServer::LinkServer(int host) : host_(host), listener_(ListenOnLoopback(host)) {
  thread_ = std::jthread([this](const std::stop_token& stop) {
    std::vector<std::jthread> conversations;
    while (AwaitInput(listener_, stop)) {
      Fd connection(accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC));
      ++open_;
      const std::lock_guard lock(mutex_);
      targets_.emplace_back();
      conversations.emplace_back(
          [this, stop, socket = std::move(connection), index = conversations.size()] {
            Converse(socket, index, stop);
            --open_;
          });
    }
  });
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
  return fmt::format("http://127.0.0.{}:{}{}", host_, port(), target);
}

std::vector<std::string> LinkServer::Targets() {
  const std::lock_guard lock(mutex_);
  return targets_;
}

void LinkServer::Converse(const Fd& connection, std::size_t index, const std::stop_token& stop) {
  char c = 0;
  const auto receive = [&] {
    return AwaitInput(connection, stop) && recv(connection.get(), &c, 1, 0) == 1;
  };
  std::string head;
  for (; !head.ends_with("\r\n\r\n"); head += c) {
    if (!receive()) return;
  }
  std::unique_lock lock(mutex_);
  targets_[index] = Split(head, ' ').at(1);
  const Route route = routes_[targets_[index]];
  lock.unlock();
  send(connection.get(), route.answer.data(), route.answer.size(), MSG_NOSIGNAL);
  while (route.stalls && receive()) {
  }
}

}  // namespace mailcell
