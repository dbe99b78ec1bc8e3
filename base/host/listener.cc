#include "base/host/listener.h"

#include <arpa/inet.h>
#include <sys/socket.h>

#include <algorithm>

#include "base/mail/header_block.h"
#include "base/process.h"
#include "base/text.h"

namespace mailcell::host {

constexpr std::int64_t kMaxHeardBytes = 64 << 20;

Result<Fd> ListenOnLoopback(const char* address) {
  Fd fd(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const sockaddr_in name{AF_INET, 0, {inet_addr(address)}};
  if (bind(fd.get(), reinterpret_cast<const sockaddr*>(&name), sizeof name) != 0 ||
      listen(fd.get(), SOMAXCONN) != 0) {
    return SystemError("listen on", address);
  }
  return fd;
}

int PortOf(const Fd& socket) {
  sockaddr_in name{};
  socklen_t size = sizeof name;
  getsockname(socket.get(), reinterpret_cast<sockaddr*>(&name), &size);
  return ntohs(name.sin_port);
}

Result<std::unique_ptr<Listener>> Listener::Start(Service service, const char* address) {
  std::unique_ptr<Listener> listener(new Listener());
  listener->service_ = std::move(service);
  ASSIGN_OR_RETURN(listener->socket_, ListenOnLoopback(address));
  listener->authority_ = fmt::format("{}:{}", address, listener->port());
  listener->thread_ = std::jthread(&Listener::Accept, listener.get());
  return listener;
}

Listener::~Listener() {
  shutdown(socket_.get(), SHUT_RDWR);
  if (thread_.joinable()) thread_.join();
  const std::lock_guard lock(mutex_);
  for (const Fd& connection : connections_) shutdown(connection.get(), SHUT_RDWR);
}

void Listener::Accept() {
  for (int fd = 0; (fd = accept4(socket_.get(), nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
    const std::lock_guard lock(mutex_);
    // noexcept, or a future that nobody asks would hide the fault.
    heard_.emplace_back(std::async(std::launch::async,
                                   [this, &connection = connections_.emplace_back(fd)]() noexcept {
                                     std::string heard = service_(connection);
                                     const std::lock_guard closing(mutex_);
                                     connection.Close();
                                     return heard;
                                   }));
  }
}

std::vector<std::string> Listener::Heard() {
  std::unique_lock lock(mutex_);
  const auto pending = heard_;
  lock.unlock();
  std::vector<std::string> heard(pending.size());
  for (std::size_t i = 0; i < heard.size(); ++i) heard[i] = pending[i].get();
  return heard;
}

std::optional<std::string> ReadThrough(const Fd& socket, std::string_view end) {
  std::string text;
  for (char c = 0; !text.ends_with(end); text += c) {
    if (!WaitReadable(socket.get(), DeadlineAfter(std::chrono::minutes(1))) ||
        recv(socket.get(), &c, 1, 0) != 1 || std::ssize(text) == kMaxHeardBytes) {
      return std::nullopt;
    }
  }
  return text;
}

std::string ReadHttpRequest(const Fd& socket) {
  const std::string head = ReadThrough(socket, "\r\n\r\n").value_or("");
  const std::int64_t length =
      ParseInteger(mail::HeaderBlock::Parse(head).First("Content-Length")).value_or(0);
  const auto body =
      ReadUpTo(socket.get(), static_cast<std::size_t>(std::clamp(length, {}, kMaxHeardBytes)));
  return body.ok() ? head + *body : head;
}

void Say(const Fd& socket, std::string_view bytes) {
  send(socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

}  // namespace mailcell::host
