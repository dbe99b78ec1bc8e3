#include "app/selftest/listener.h"

#include <arpa/inet.h>
#include <sys/socket.h>

#include "base/text.h"

namespace mailcell::app::selftest {
namespace {

constexpr std::size_t kMaxBytes = 4 << 20;

// With its line end. Empty at the end of the input.
std::string ReadLine(const Fd& connection) {
  std::string line;
  while (line.size() < kMaxBytes) {
    const Result<std::string> byte = ReadUpTo(connection.get(), 1);
    if (!byte.ok() || byte->empty()) break;
    line += *byte;
    if (*byte == "\n") break;
  }
  return line;
}

// A client that has gone is no fault of the listener's.
void Say(const Fd& connection, std::string_view text) {
  send(connection.get(), text.data(), text.size(), MSG_NOSIGNAL);
}

}  // namespace

Result<std::unique_ptr<Listener>> Listener::Start(const char* address, Service service) {
  std::unique_ptr<Listener> listener(new Listener());
  listener->socket_ = Fd(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const int fd = listener->socket_.get();
  sockaddr_in name{.sin_family = AF_INET};
  socklen_t size = sizeof(name);
  auto* generic = reinterpret_cast<sockaddr*>(&name);
  if (inet_pton(AF_INET, address, &name.sin_addr) != 1 || bind(fd, generic, size) != 0 ||
      listen(fd, SOMAXCONN) != 0 || getsockname(fd, generic, &size) != 0) {
    return SystemError("listen on", address);
  }
  listener->port_ = ntohs(name.sin_port);
  listener->authority_ = fmt::format("{}:{}", address, listener->port_);
  listener->thread_ =
      std::jthread([self = listener.get(), mine = std::move(service)] { self->Serve(mine); });
  return listener;
}

Listener::~Listener() { shutdown(socket_.get(), SHUT_RDWR); }

void Listener::Serve(const Service& service) {
  while (true) {
    const Fd connection(accept4(socket_.get(), nullptr, nullptr, SOCK_CLOEXEC));
    if (!connection.valid()) return;
    const timeval patience{.tv_sec = 10};
    setsockopt(connection.get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof(patience));
    const std::lock_guard lock(mutex_);
    heard_.push_back(service(connection));
  }
}

std::vector<std::string> Listener::Heard() {
  const std::lock_guard lock(mutex_);
  return heard_;
}

Listener::Service HttpService(std::function<HttpAnswer(const std::string& request)> answer) {
  return [mine = std::move(answer)](const Fd& connection) {
    constexpr std::string_view kLength = "content-length:";
    std::string request = ReadLine(connection);
    std::size_t length = 0;
    for (std::string field = request; !Trim(field).empty(); field = ReadLine(connection)) {
      if (!StartsWithIgnoreCase(field, kLength)) continue;
      length =
          static_cast<std::size_t>(ParseInteger(Trim(field.substr(kLength.size()))).value_or(0));
    }
    if (const auto body = ReadUpTo(connection.get(), std::min(length, kMaxBytes)); body.ok())
      request += *body;
    const HttpAnswer reply = mine(request);
    Say(connection,
        fmt::format("HTTP/1.1 {}\r\n{}Content-Length: {}\r\nConnection: close\r\n\r\n{}",
                    reply.status, reply.fields, reply.body.size(), reply.body));
    return request;
  };
}

std::string SmtpService(const Fd& connection) {
  std::string heard;
  bool in_mail = false;
  Say(connection, "220 selftest\r\n");
  for (std::string line = ReadLine(connection); !line.empty(); line = ReadLine(connection)) {
    heard += line;
    if (in_mail && line != ".\r\n") continue;
    in_mail = line == "DATA\r\n";
    Say(connection, in_mail ? "354 go on\r\n" : "250 ok\r\n");
  }
  return heard;
}

}  // namespace mailcell::app::selftest
