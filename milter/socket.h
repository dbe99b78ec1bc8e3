#pragma once

#include <string>
#include <string_view>

#include "base/fd.h"
#include "base/result.h"

namespace mailcell::milter {

// Where the milter listens.
struct MilterSocket {
  std::string path;  // Of a Unix socket; else it is TCP.
  std::string host;
  int port = 0;

  // Takes "unix:/path", "inet:port@host" and "inet6:port@host", and Postfix's "inet:host:port".
  // A relative path is taken from `base_directory`, and a missing host is the loopback address.
  static Result<MilterSocket> Parse(std::string_view text, const std::string& base_directory);

  Result<Fd> Open() const;
  // Connects and hangs up.
  Status Probe() const;
  // Whether a milter there negotiates. The kernel takes connections for one that is hung, too.
  bool Answers() const;

  // As libmilter and Sendmail write it.
  std::string ForLibmilter() const;
  // A path inside `queue_directory` is made relative, so that it holds in Postfix's chroot too.
  std::string ForPostfix(const std::string& queue_directory) const;
};

}  // namespace mailcell::milter
