#include "ingest/guest/system.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <linux/random.h>
#include <malloc.h>
#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <ctime>

#include "base/fd.h"
#include "base/files.h"
#include "base/protocol/layout.h"

namespace mailcell::ingest::guest {
namespace {

Status LoadModules() {
  ASSIGN_OR_RETURN(const std::vector<std::string> modules, ListTree(kGuestModuleDirectory));
  for (const std::string& path : modules) {
    ASSIGN_OR_RETURN(const Fd module, OpenFile(path, O_RDONLY));
    if (syscall(SYS_finit_module, module.get(), "", 0) != 0) return SystemError("load", path);
  }
  return {};
}

Status RaiseNetwork() {
  const Fd control(socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0));
  ifreq request{};
  std::string_view("eth0").copy(request.ifr_name, IFNAMSIZ - 1);
  if (ioctl(control.get(), SIOCGIFFLAGS, &request) != 0 && errno == ENODEV) return {};

  const auto set = [&](unsigned long what, const char* text) {
    sockaddr_in address{.sin_family = AF_INET};
    inet_pton(AF_INET, text, &address.sin_addr);
    std::memcpy(&request.ifr_addr, &address, sizeof address);
    return ioctl(control.get(), what, &request) == 0;
  };
  if (!set(SIOCSIFADDR, kGuestAddress) || !set(SIOCSIFNETMASK, kNetmask)) {
    return SystemError("address eth0");
  }
  request.ifr_flags = IFF_UP;
  if (ioctl(control.get(), SIOCSIFFLAGS, &request) != 0) return SystemError("raise eth0");
  return {};
}

// Process 1 is then never put behind a child that is exiting or a kernel thread, and the
// scheduler has less to do.
Status TakePriority() {
  const sched_param lowest{.sched_priority = 1};
  if (sched_setscheduler(0, SCHED_FIFO | SCHED_RESET_ON_FORK, &lowest) != 0)
    return SystemError("take priority");
  return {};
}

}  // namespace

Status StartSystem() {
  if (getpid() != 1) return Fail(Code::kUsage, "this program runs only inside a cell");
  if (mount("dev", "/dev", "devtmpfs", MS_NOSUID, nullptr) != 0 ||
      mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, nullptr) != 0) {
    return SystemError("mount /dev and /proc");
  }
  RETURN_IF_ERROR(LoadModules());
  RETURN_IF_ERROR(RaiseNetwork());
  return TakePriority();
}

void PrepareMemory() {
  constexpr int kHeapBytes = 1 << 20;
  mallopt(M_MMAP_THRESHOLD, kHeapBytes / 2);
  mallopt(M_TRIM_THRESHOLD, 2 * kHeapBytes);
  { const std::vector<std::string> spare(4, std::string(kHeapBytes / 5, ' ')); }
  // Locking maps every page. A failure costs only time.
  mlockall(MCL_CURRENT);
  munlockall();
}

Status ReseedKernel(std::string_view entropy) {
  // The layout of rand_pool_info, with room for its bytes.
  struct {
    int bits;
    int size;
    std::array<char, 256> bytes;
  } pool{};
  pool.size = static_cast<int>(entropy.copy(pool.bytes.data(), pool.bytes.size()));
  pool.bits = 8 * pool.size;
  // Opened once, before the snapshot: under emulation an open and a close cost each cell 7 ms.
  static const Result<Fd> random = OpenFile("/dev/urandom", O_WRONLY);
  RETURN_IF_ERROR(random);
  // Adding alone would leave the generator on its old key for up to a minute.
  if (ioctl(random->get(), RNDADDENTROPY, &pool) != 0 || ioctl(random->get(), RNDRESEEDCRNG) != 0) {
    return SystemError("reseed the kernel");
  }
  return {};
}

Status SetClock(Timestamp now) {
  const auto milliseconds = now.time_since_epoch().count();
  const timespec time{milliseconds / 1000, milliseconds % 1000 * 1'000'000};
  if (clock_settime(CLOCK_REALTIME, &time) != 0) return SystemError("set the clock");
  return {};
}

}  // namespace mailcell::ingest::guest
