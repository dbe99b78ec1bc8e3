// File descriptors. All that we open are close-on-exec.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "base/result.h"

namespace mailcell {

class Fd {
 public:
  Fd() = default;
  explicit Fd(int fd) : fd_(fd) {}
  Fd(Fd&& other) noexcept : fd_(other.Release()) {}
  Fd& operator=(Fd&& other) noexcept;
  ~Fd() { Close(); }

  bool valid() const { return fd_ >= 0; }
  int get() const { return fd_; }
  [[nodiscard]] int Release() { return std::exchange(fd_, -1); }
  void Close();

 private:
  int fd_ = -1;
};

struct FdPair {
  Fd ours;
  Fd theirs;
};

Result<Fd> OpenFile(const std::string& path, int flags, unsigned mode = 0);
Result<FdPair> MakeSocketPair();
// An anonymous file that holds `content`, positioned at its start. It can be sealed.
Result<Fd> MakeMemoryFile(const char* name, std::string_view content = {});
// Opens the same file again, with a position of its own.
Result<Fd> Reopen(const Fd& fd, int flags);

// These block, and carry on after a signal.
Status WriteAll(int fd, std::string_view bytes);
// Returns fewer than `size` bytes only at the end of the input.
Result<std::string> ReadUpTo(int fd, std::size_t size);
// Returns kTooLarge if there are more than `max_bytes`.
Result<std::string> ReadToEnd(int fd, std::size_t max_bytes);

// Sends `bytes`, which must not be empty, and a copy of `passed` over a Unix socket.
Status SendWithFd(int socket, std::string_view bytes, int passed);
// Receives one byte and the descriptor sent with it.
Result<Fd> ReceiveFd(int socket);

}  // namespace mailcell
