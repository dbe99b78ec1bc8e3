#include "base/fd.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

#include "base/text.h"

namespace mailcell {
namespace {

// One buffer and room for one descriptor, as sendmsg and recvmsg want them.
struct FdMessage {
  FdMessage(char* data, std::size_t size) : buffer{data, size} {
    header.msg_iov = &buffer;
    header.msg_iovlen = 1;
    header.msg_control = control.data();
    header.msg_controllen = control.size();
  }

  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  iovec buffer;
  msghdr header{};
};

}  // namespace

Fd& Fd::operator=(Fd&& other) noexcept {
  if (this != &other) {
    Close();
    fd_ = other.Release();
  }
  return *this;
}

void Fd::Close() {
  if (valid()) close(Release());
}

Result<Fd> OpenFile(const std::string& path, int flags, unsigned mode) {
  Fd fd(open(path.c_str(), flags | O_CLOEXEC, mode));
  if (!fd.valid()) return SystemError("open", path);
  return fd;
}

Result<FdPair> MakeSocketPair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    return SystemError("make a socket pair");
  }
  return FdPair{Fd(ends[0]), Fd(ends[1])};
}

Result<Fd> MakeMemoryFile(const char* name, std::string_view content) {
  Fd fd(memfd_create(name, MFD_CLOEXEC | MFD_ALLOW_SEALING));
  if (!fd.valid()) return SystemError("make the memory file", name);
  RETURN_IF_ERROR(WriteAll(fd.get(), content));
  lseek(fd.get(), 0, SEEK_SET);
  return fd;
}

Result<Fd> Reopen(const Fd& fd, int flags) {
  return OpenFile(fmt::format("/proc/self/fd/{}", fd.get()), flags);
}

Status WriteAll(int fd, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = TEMP_FAILURE_RETRY(write(fd, bytes.data(), bytes.size()));
    if (written < 0) return SystemError("write");
    bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return {};
}

Result<std::string> ReadUpTo(int fd, std::size_t size) {
  constexpr std::size_t kFirstRead = 16 << 10;
  std::string bytes;
  std::size_t filled = 0;
  while (filled < size) {
    // Grows with what arrives, so that a large `size` costs nothing by itself.
    if (filled == bytes.size()) bytes.resize(std::min(size, std::max(kFirstRead, 2 * filled)));
    const ssize_t got = TEMP_FAILURE_RETRY(read(fd, &bytes[filled], bytes.size() - filled));
    if (got < 0) return SystemError("read");
    if (got == 0) break;
    filled += static_cast<std::size_t>(got);
  }
  bytes.resize(filled);
  return bytes;
}

Result<std::string> ReadToEnd(int fd, std::size_t max_bytes) {
  ASSIGN_OR_RETURN(std::string bytes, ReadUpTo(fd, max_bytes + 1));
  if (bytes.size() > max_bytes) {
    return Fail(Code::kTooLarge, "larger than {}", FormatSize(max_bytes));
  }
  return bytes;
}

Status SendWithFd(int socket, std::string_view bytes, int passed) {
  std::string copy(bytes);
  FdMessage message(copy.data(), copy.size());
  cmsghdr* rights = CMSG_FIRSTHDR(&message.header);
  rights->cmsg_level = SOL_SOCKET;
  rights->cmsg_type = SCM_RIGHTS;
  rights->cmsg_len = CMSG_LEN(sizeof passed);
  std::memcpy(CMSG_DATA(rights), &passed, sizeof passed);
  const ssize_t sent = TEMP_FAILURE_RETRY(sendmsg(socket, &message.header, MSG_NOSIGNAL));
  if (sent < 0) return SystemError("pass a descriptor");
  return WriteAll(socket, bytes.substr(static_cast<std::size_t>(sent)));
}

Result<Fd> ReceiveFd(int socket) {
  char byte = 0;
  FdMessage message(&byte, 1);
  if (TEMP_FAILURE_RETRY(recvmsg(socket, &message.header, MSG_CMSG_CLOEXEC)) < 0) {
    return SystemError("receive a descriptor");
  }
  const cmsghdr* rights = CMSG_FIRSTHDR(&message.header);
  if (rights == nullptr || rights->cmsg_type != SCM_RIGHTS) {
    return Fail(Code::kFailed, "the peer passed no descriptor");
  }
  int passed = -1;
  std::memcpy(&passed, CMSG_DATA(rights), sizeof passed);
  return Fd(passed);
}

}  // namespace mailcell
