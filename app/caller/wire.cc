#include "app/caller/wire.h"

#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>

#include "base/bytes.h"
#include "base/files.h"
#include "base/text.h"

namespace mailcell::app::caller {
namespace {

constexpr std::size_t kLengthBytes = 4;
// More than a command line has words. An empty field takes more memory here than on the wire.
constexpr std::size_t kMostFields = 1 << 18;

sockaddr_un AddressOf(const std::string& path) {
  sockaddr_un address{.sun_family = AF_UNIX};
  path.copy(address.sun_path, sizeof address.sun_path - 1);
  return address;
}

void AppendLength(std::string& bytes, std::size_t length) {
  for (std::size_t i = 0; i < kLengthBytes; ++i) bytes += static_cast<char>(length >> (8 * i));
}

Result<std::string> ReadExactly(int socket, std::size_t size) {
  ASSIGN_OR_RETURN(std::string bytes, ReadUpTo(socket, size));
  if (bytes.size() < size) return Fail(Code::kFailed, "the connection was closed");
  return bytes;
}

}  // namespace

Result<Fd> ConnectTo(const std::string& path) {
  Fd connection(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const sockaddr_un address = AddressOf(path);
  if (connect(connection.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
    return SystemError("connect to", path);
  return connection;
}

Result<Fd> ListenAt(const std::string& path) {
  RETURN_IF_ERROR(MakeDirectories(DirectoryOf(path)));
  if (ConnectTo(path).ok()) return Fail(Code::kConflict, "another process listens on {}", path);
  if (struct stat old{}; lstat(path.c_str(), &old) == 0 && S_ISSOCK(old.st_mode))
    unlink(path.c_str());
  Fd listener(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  const sockaddr_un address = AddressOf(path);
  if (bind(listener.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
      chmod(path.c_str(), 0666) != 0 || listen(listener.get(), SOMAXCONN) != 0) {
    return SystemError("listen on", path);
  }
  return listener;
}

Result<unsigned> PeerOf(int socket) {
  ucred peer{};
  socklen_t size = sizeof peer;
  if (getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0)
    return SystemError("learn who has connected");
  return peer.uid;
}

Status SendFields(int socket, const Fields& fields) {
  std::size_t size = 0;
  for (const std::string& field : fields) size += kLengthBytes + field.size();
  if (size > kLargestFile) return Fail(Code::kTooLarge, "more than {}", FormatSize(kLargestFile));
  std::string bytes;
  bytes.reserve(kLengthBytes + size);
  AppendLength(bytes, size);
  for (const std::string& field : fields) {
    AppendLength(bytes, field.size());
    bytes += field;
  }
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t sent = TEMP_FAILURE_RETRY(send(socket, rest.data(), rest.size(), MSG_NOSIGNAL));
    if (sent < 0) return SystemError("send");
    rest.remove_prefix(static_cast<std::size_t>(sent));
  }
  return {};
}

Result<Fields> ReceiveFields(int socket, std::size_t max_bytes) {
  ASSIGN_OR_RETURN(const std::string head, ReadExactly(socket, kLengthBytes));
  const std::size_t size = LittleEndian(head, 0, kLengthBytes);
  if (size > max_bytes)
    return Fail(Code::kTooLarge, "more than {} was sent", FormatSize(max_bytes));
  ASSIGN_OR_RETURN(const std::string bytes, ReadExactly(socket, size));
  Fields fields;
  std::string_view rest = bytes;
  do {
    const std::size_t length = LittleEndian(rest, 0, kLengthBytes);
    if (kLengthBytes + length > rest.size() || fields.size() == kMostFields)
      return Fail(Code::kMalformed, "what was sent is no list of fields");
    fields.emplace_back(rest.substr(kLengthBytes, length));
    rest.remove_prefix(kLengthBytes + length);
  } while (!rest.empty());
  return fields;
}

Fields PackOutcome(Result<Fields> outcome) {
  if (!outcome.ok())
    return {std::to_string(static_cast<int>(outcome.error().code)), outcome.error().message};
  outcome->emplace(outcome->begin());
  return *std::move(outcome);
}

Result<Fields> UnpackOutcome(Fields fields) {
  if (fields.front().empty()) {
    fields.erase(fields.begin());
    return fields;
  }
  return Error{static_cast<Code>(ParseInteger(fields.front()).value_or(0)), fields.back()};
}

}  // namespace mailcell::app::caller
