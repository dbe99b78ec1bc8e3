#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "base/time.h"
#include "sandbox/jail/spec.h"

namespace mailcell::sandbox {
struct GatewayRules;
}

namespace mailcell::sandbox::vmm {

// A jailed VMM process and the host's ends of its connections.
//
// One thread uses it at a time. Each call that waits also drains the console and serves the
// gateway, and returns kTimeout at its deadline. The VMM is distrusted like its guest.
class Machine {
 public:
  enum class Port { kChannel, kMonitor };

  // The descriptors that the VMM starts with. Its stdout and stderr are the console.
  static constexpr int kChannelFd = jail::kFirstVmmFd;
  static constexpr int kMonitorFd = jail::kFirstVmmFd + 1;
  static constexpr int kFirstFileFd = jail::kFirstVmmFd + 2;
  // A machine that prints more is ended.
  static constexpr std::size_t kMaxConsoleBytes = 64 << 10;

  static Result<std::unique_ptr<Machine>> Start(const jail::JailSpec& spec,
                                                const std::vector<int>& files, Deadline deadline);
  // Returns when the VMM is gone.
  ~Machine();

  Status Write(Port port, std::string_view bytes, Deadline deadline);

  Result<std::string> Read(Port port, std::size_t size, Deadline deadline);
  Result<std::string> ReadLine(Port port, std::size_t max_bytes, Deadline deadline);
  // True if bytes have arrived that no call has taken.
  bool HasUnread(Port port);

  // Makes `port` a new connection to a socket in the VMM's socket directory, once it listens.
  // Unless `greeting` is empty, that is sent, and a VMM that answers with no line is tried again.
  Status Dial(Port port, const char* socket, std::string_view greeting, Deadline deadline);

  // A frozen VMM uses no CPU. Each fails if the VMM is gone.
  Status Freeze(Deadline deadline);
  Status Thaw(Deadline deadline);
  Result<int> VmmPid(Deadline deadline);

  // False if there is no network, or none any more.
  bool SetGatewayRules(const GatewayRules& rules);
  // For good: nothing can open it again.
  void CloseNetwork();
  // Becomes readable when the VMM has ended.
  int exit_fd() const;
  // Has the VMM killed, without waiting for that.
  void Kill();

 private:
  class Impl;
  explicit Machine(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

}  // namespace mailcell::sandbox::vmm
