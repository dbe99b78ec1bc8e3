#include "milter/socket.h"

#include <netdb.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <memory>

#include "base/fd.h"
#include "base/files.h"
#include "base/text.h"

namespace mailcell::milter {
namespace {

Error NotASocket(std::string_view text) {
  return Fail(Code::kUsage, R"("{}" is neither like "unix:/path" nor like "inet:8894@127.0.0.1")",
              text);
}

Result<Fd> Connect(const sockaddr* address, socklen_t size, std::string_view name) {
  Fd connection(socket(address->sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const timeval patience{.tv_sec = 5};
  setsockopt(connection.get(), SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
  if (connect(connection.get(), address, size) != 0) return SystemError("connect to", name);
  return connection;
}

}  // namespace

Result<MilterSocket> MilterSocket::Parse(std::string_view text, const std::string& base_directory) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos || colon + 1 == text.size()) return NotASocket(text);
  const std::string_view kind = text.substr(0, colon);
  const std::string_view rest = text.substr(colon + 1);

  if (kind == "unix" || kind == "local") {
    std::string path = AbsolutePath(std::string(rest), base_directory);
    if (path.size() >= sizeof(sockaddr_un::sun_path)) {
      return Fail(Code::kUsage, "{} is too long for a socket; the most is {} bytes", path,
                  sizeof(sockaddr_un::sun_path) - 1);
    }
    return MilterSocket{.path = std::move(path)};
  }
  if (kind != "inet" && kind != "inet6") return NotASocket(text);

  std::string_view port = rest;
  std::string_view host = kind == "inet" ? "127.0.0.1" : "::1";
  if (const std::size_t at = rest.find('@'); at != std::string_view::npos) {
    port = rest.substr(0, at);
    host = rest.substr(at + 1);
  } else if (const std::size_t last = rest.rfind(':'); last != std::string_view::npos) {
    host = rest.substr(0, last);
    port = rest.substr(last + 1);
  }
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  const std::int64_t number = ParseInteger(port).value_or(0);
  if (number < 1 || number > 65535 || host.empty()) return NotASocket(text);
  return MilterSocket{.host = std::string(host), .port = static_cast<int>(number)};
}

Status MilterSocket::Probe() const {
  RETURN_IF_ERROR(Open());
  return {};
}

bool MilterSocket::Answers() const {
  // An MTA's offer of version 6 with all actions and no steps to leave out, and its goodbye.
  using std::string_view_literals::operator""sv;
  constexpr auto kOffer = "\0\0\0\x0dO\0\0\0\x06\0\0\x01\xff\0\0\0\0\0\0\0\x01Q"sv;
  constexpr std::size_t kLongestAnswer = 4096;
  const Result<Fd> connection = Open();
  if (!connection.ok()) return false;
  const timeval patience{.tv_sec = 5};
  setsockopt(connection->get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  if (send(connection->get(), kOffer.data(), kOffer.size(), MSG_NOSIGNAL) < 0) return false;
  const Result<std::string> answer = ReadUpTo(connection->get(), kLongestAnswer);
  return answer.ok() && answer->size() > 4 && (*answer)[4] == 'O';
}

Result<Fd> MilterSocket::Open() const {
  if (!path.empty()) {
    sockaddr_un address{.sun_family = AF_UNIX};
    path.copy(address.sun_path, sizeof address.sun_path - 1);
    return Connect(reinterpret_cast<const sockaddr*>(&address), sizeof address, path);
  }
  // libmilter's "inet" is IPv4 only.
  const addrinfo hints{.ai_family = Contains(host, ":") ? AF_INET6 : AF_INET,
                       .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &found)) {
    return Fail(Code::kNotFound, "cannot resolve {}: {}", host, gai_strerror(error));
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owned(found, freeaddrinfo);
  return Connect(found->ai_addr, found->ai_addrlen, ForLibmilter());
}

std::string MilterSocket::ForLibmilter() const {
  if (!path.empty()) return "unix:" + path;
  return fmt::format("{}:{}@{}", Contains(host, ":") ? "inet6" : "inet", port, host);
}

std::string MilterSocket::ForPostfix(const std::string& queue_directory) const {
  if (path.starts_with(queue_directory + '/')) {
    return "unix:" + path.substr(queue_directory.size() + 1);
  }
  if (!path.empty()) return "unix:" + path;
  return Contains(host, ":") ? fmt::format("inet:[{}]:{}", host, port)
                             : fmt::format("inet:{}:{}", host, port);
}

}  // namespace mailcell::milter
