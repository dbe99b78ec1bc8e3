#include <array>

#include "base/bytes.h"
#include "base/files.h"
#include "base/process.h"
#include "sandbox/vmm/drivers.h"
#include "sandbox/vmm/host.h"

namespace mailcell::sandbox::vmm {
namespace {

// By the x86 boot protocol. Empty if `image` is no bzImage.
std::string_view PayloadOf(std::string_view image) {
  constexpr std::size_t kSetupSectorsAt = 0x1F1;
  constexpr std::size_t kMagicAt = 0x202;
  constexpr std::size_t kPayloadAt = 0x248;
  constexpr std::size_t kSectorBytes = 512;
  constexpr std::size_t kSizeTrailerBytes = 4;
  if (image.size() < kPayloadAt + 8 || image.substr(kMagicAt, 4) != "HdrS") return {};
  const std::size_t start = (LittleEndian(image, kSetupSectorsAt, 1) + 1) * kSectorBytes +
                            LittleEndian(image, kPayloadAt, 4);
  const std::size_t length = LittleEndian(image, kPayloadAt + 4, 4);
  if (length < kSizeTrailerBytes || start + length > image.size()) return {};
  return image.substr(start, length - kSizeTrailerBytes);
}

}  // namespace

std::string KernelCommandLine(Accelerator accel) {
  // A panic resets the machine, which ends the VMM. Faults of programs are printed, though little
  // else is, since they say why a cell stopped.
  std::string line = "console=ttyS0 loglevel=4 panic=-1 oops=panic";
  // Under emulation each cell pays for every path of the kernel that it runs, so what a cell has
  // no use for is off: accounting, security modules without a policy, and defences of one
  // process's secrets against another, in a guest that holds one message.
  line +=
      " ipv6.disable=1 transparent_hugepage=never nowatchdog audit=0 psi=0 noautogroup"
      " cgroup_disable=memory,cpu,cpuacct lsm= mitigations=off no_timer_check tsc=reliable";
  // A pooled cell is frozen for hours, and process 1 runs at real-time priority.
  line += " rcupdate.rcu_cpu_stall_suppress=1 sysctl.kernel.sched_rt_runtime_us=-1";
  if (accel == Accelerator::kTcg) {
    // Nor has a guest that lives for a moment any use for periodic housekeeping.
    line +=
        " nomce init_on_alloc=0 randomize_kstack_offset=off"
        " sysctl.vm.stat_interval=3600 sysctl.vm.compaction_proactiveness=0"
        " sysctl.vm.dirty_writeback_centisecs=0";
    // An emulated guest cannot time its clock against anything steady.
    line += fmt::format(" tsc_early_khz={}", TscKhz());
  }
  return line;
}

Result<Fd> UncompressedKernel(const Fd& image) {
  struct Compression {
    std::string_view magic;
    const char* program;
    const char* package;
  };
  constexpr std::array<Compression, 3> kCompressions{{{"\x02\x21\x4C\x18", "lz4", "lz4"},
                                                      {"\x28\xB5\x2F\xFD", "zstd", "zstd"},
                                                      {"\xFD\x37zXZ", "xz", "xz-utils"}}};
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(fmt::format("/proc/self/fd/{}", image.get())));
  const std::string_view payload = PayloadOf(bytes);
  for (const auto& [magic, program, package] : kCompressions) {
    if (!payload.starts_with(magic)) continue;
    if (!FindProgram(program)) {
      return Fail(Code::kNotFound, "cannot unpack the kernel; install the package {}", package);
    }
    ASSIGN_OR_RETURN(const Output elf,
                     RunCommand({.argv = {program, "-dc"}}, payload, std::chrono::minutes(2)));
    if (elf.exit.succeeded()) return MakeMemoryFile("kernel", elf.out);
    return Fail(Code::kMalformed, "cannot unpack the kernel: {} {}", program, elf.exit.Describe());
  }
  return Fail(Code::kMalformed, "the kernel is no bzImage that is packed with lz4, zstd or xz");
}

}  // namespace mailcell::sandbox::vmm
