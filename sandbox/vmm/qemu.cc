#include "sandbox/vmm/qemu.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/process.h"
#include "base/text.h"
#include "sandbox/protocol/layout.h"
#include "sandbox/vmm/host.h"
#include "sandbox/vmm/qmp.h"

namespace mailcell {
namespace {

// Raise it with any change, as to the command line, that a stored snapshot would not survive.
constexpr int kMachineRevision = 3;
// QEMU's code, threads, heap and translation cache, beside the guest's memory.
constexpr std::size_t kAddressSpaceOverhead = std::size_t{1} << 30;

constexpr int kMemoryFd = Machine::kFirstFileFd;
constexpr int kDevicesFd = kMemoryFd + 1;  // When restoring.
constexpr int kKernelFd = kMemoryFd + 1;   // When booting.
constexpr int kInitrdFd = kMemoryFd + 2;

constexpr std::string_view kGreet = R"({"execute":"qmp_capabilities"})";
constexpr std::string_view kStop = R"({"execute":"stop"})";
constexpr std::string_view kContinue = R"({"execute":"cont"})";
// The memory stays in its file, so that only the state of the devices is saved and loaded.
constexpr std::string_view kLeaveMemoryOut =
    R"({"execute":"migrate-set-capabilities","arguments":{"capabilities":)"
    R"([{"capability":"x-ignore-shared","state":true}]}})";
constexpr std::string_view kReportProgress =
    R"({"execute":"migrate-set-capabilities","arguments":{"capabilities":)"
    R"([{"capability":"events","state":true}]}})";

class QemuVm : public Vm {
 public:
  QemuVm(std::unique_ptr<Machine> machine, Fd shared_memory)
      : machine_(std::move(machine)), qmp_(*machine_), shared_memory_(std::move(shared_memory)) {}

  Qmp& qmp() { return qmp_; }
  Machine& machine() override { return *machine_; }
  Status Pause(Deadline deadline) override { return qmp_.Execute({kStop}, deadline); }
  Status Resume(Deadline deadline) override { return qmp_.Execute({kContinue}, deadline); }

  Result<Snapshot> Save(Deadline deadline) override {
    if (!shared_memory_.valid()) return Fail(Code::kFailed, "only a booted guest can be saved");
    ASSIGN_OR_RETURN(Fd devices, MakeMemoryFile("mailcell-devices"));
    RETURN_IF_ERROR(qmp_.Execute({kStop, kLeaveMemoryOut, kReportProgress}, deadline));
    RETURN_IF_ERROR(qmp_.PassFd("devices", devices.get(), deadline));
    RETURN_IF_ERROR(qmp_.Execute({R"({"execute":"migrate","arguments":{"uri":"fd:devices"}})"},
                                 deadline, "MIGRATION"));
    return Snapshot{std::move(shared_memory_), std::move(devices)};
  }

 private:
  std::unique_ptr<Machine> machine_;
  Qmp qmp_;
  Fd shared_memory_;
};

void AddWords(std::vector<std::string>& argv, std::string_view words) {
  for (const std::string_view word : Split(words, ' ')) argv.emplace_back(word);
}

std::string KernelCommandLine(Accelerator accel) {
  // A panic resets the machine, which ends QEMU. Faults of programs are printed, though little
  // else is, since they say why a cell stopped.
  std::string line = "console=ttyS0 loglevel=4 panic=-1 oops=panic reboot=t";
  // Under emulation each cell pays for every path of the kernel that it runs, so what a cell has
  // no use for is off: accounting, security modules without a policy, and defences of one
  // process's secrets against another, in a guest that holds one message.
  line +=
      " ipv6.disable=1 transparent_hugepage=never nowatchdog audit=0 psi=0 noautogroup"
      " cgroup_disable=memory,cpu,cpuacct lsm= mitigations=off no_timer_check tsc=reliable";
  if (accel == Accelerator::kTcg) {
    // Nor has a guest that lives for a moment any use for periodic housekeeping.
    line +=
        " nomce init_on_alloc=0 randomize_kstack_offset=off rcupdate.rcu_cpu_stall_suppress=1"
        " sysctl.vm.stat_interval=3600 sysctl.vm.compaction_proactiveness=0"
        " sysctl.vm.dirty_writeback_centisecs=0";
    // An emulated guest cannot time its clock against anything steady.
    line += fmt::format(" tsc_early_khz={}", TscKhz());
  }
  return line;
}

class Qemu : public Vmm {
 public:
  explicit Qemu(JailSpec jail) : jail_(std::move(jail)) {}

  std::string name() const override { return "qemu"; }

  Result<std::string> Identity() const override {
    struct stat file {};
    if (stat(jail_.argv[0].c_str(), &file) != 0) return SystemError("find", jail_.argv[0]);
    return fmt::format("{} {} {} {}", kMachineRevision, jail_.argv[0], file.st_size, file.st_mtime);
  }

  Result<std::unique_ptr<Vm>> Boot(const VirtualHardware& hardware, const Fd& kernel,
                                   const Fd& initrd, Deadline deadline) const override {
    ASSIGN_OR_RETURN(Fd memory, MakeMemoryFile("mailcell-template"));
    if (ftruncate(memory.get(), static_cast<off_t>(hardware.memory_bytes)) != 0) {
      return SystemError("size the guest's memory");
    }
    JailSpec spec = Describe(hardware, "share=on");
    spec.max_file_size = hardware.memory_bytes;
    // Without the run state in the snapshot, a restored guest starts by itself.
    AddWords(spec.argv, fmt::format("-global migration.store-global-state=off "
                                    "-kernel /proc/self/fd/{} -initrd /proc/self/fd/{} -append",
                                    kKernelFd, kInitrdFd));
    spec.argv.push_back(KernelCommandLine(hardware.accel));

    ASSIGN_OR_RETURN(auto machine,
                     Machine::Start(spec, {memory.get(), kernel.get(), initrd.get()}, deadline));
    auto vm = std::make_unique<QemuVm>(std::move(machine), std::move(memory));
    RETURN_IF_ERROR(vm->qmp().Execute({kGreet}, deadline));
    return std::unique_ptr<Vm>(std::move(vm));
  }

  Result<std::unique_ptr<Vm>> Restore(const VirtualHardware& hardware, const Snapshot& snapshot,
                                      Deadline deadline) const override {
    // Opened afresh, so that no two VMMs share a file position or a lock.
    ASSIGN_OR_RETURN(const Fd memory, Reopen(snapshot.memory, O_RDONLY));
    ASSIGN_OR_RETURN(const Fd devices, Reopen(snapshot.devices, O_RDONLY));
    JailSpec spec = Describe(hardware, "share=off");
    AddWords(spec.argv, "-incoming defer");

    ASSIGN_OR_RETURN(auto machine, Machine::Start(spec, {memory.get(), devices.get()}, deadline));
    auto vm = std::make_unique<QemuVm>(std::move(machine), Fd());
    const std::string load = fmt::format(
        R"({{"execute":"migrate-incoming","arguments":{{"uri":"fd:{}"}}}})", kDevicesFd);
    RETURN_IF_ERROR(vm->qmp().Execute({kGreet, kLeaveMemoryOut, load}, deadline, "RESUME"));
    return std::unique_ptr<Vm>(std::move(vm));
  }

 private:
  JailSpec Describe(const VirtualHardware& hardware, std::string_view sharing) const {
    JailSpec spec = jail_;
    spec.max_address_space = hardware.memory_bytes + kAddressSpaceOverhead;
    spec.tap = hardware.network;
    std::vector<std::string>& argv = spec.argv;

    AddWords(argv, "-nodefaults -no-user-config -display none -no-reboot");
    AddWords(argv, "-L /usr/share/qemu -L /usr/share/seabios");
    AddWords(argv,
             "-sandbox on,obsolete=deny,elevateprivileges=deny,spawn=deny,resourcecontrol=deny");
    if (hardware.accel == Accelerator::kKvm) {
      spec.devices.emplace_back("/dev/kvm");
      // A guest has no use for nested virtualisation, and it is a large part of KVM to expose.
      AddWords(argv, "-accel kvm -cpu host,-vmx,-svm");
    } else {
      // With an always-running timer, an idle guest stops ticking and needs no legacy devices.
      AddWords(argv, "-accel tcg,tb-size=64 -cpu qemu64,+arat,-svm");
      AddWords(argv, "-machine ioapic2=off,pit=off,pic=off,rtc=off");
    }
    AddWords(argv, fmt::format("-machine microvm,memory-backend=ram,mem-merge=off -m {0}B -object "
                               "memory-backend-file,id=ram,size={0},mem-path=/proc/self/fd/{1},{2}",
                               hardware.memory_bytes, kMemoryFd, sharing));
    AddWords(argv, "-chardev socket,id=console,fd=1 -serial chardev:console");
    AddWords(argv, fmt::format("-chardev socket,id=monitor,fd={} -mon monitor,mode=control",
                               Machine::kMonitorFd));
    AddWords(argv, fmt::format("-chardev socket,id=channel,fd={} "
                               "-device virtio-serial-device,max_ports=2 "
                               "-device virtserialport,nr=1,chardev=channel",
                               Machine::kChannelFd));
    if (hardware.network) {
      // After a migration a guest would announce its new place, to a network that has no switch.
      AddWords(argv, "-global migration.announce-rounds=0");
      AddWords(argv, fmt::format("-netdev tap,id=net,fd={} "
                                 "-device virtio-net-device,netdev=net,mac={},guest_announce=off",
                                 kTapFd, kGuestMac));
    }
    return spec;
  }

  JailSpec jail_;
};

}  // namespace

Result<std::unique_ptr<Vmm>> MakeQemuDriver(const SandboxSettings& settings) {
  const std::optional<std::string> program = FindProgram(settings.qemu);
  if (!program) {
    return Fail(Code::kNotFound, "cannot find {}; install the package qemu-system-x86",
                settings.qemu);
  }
  ASSIGN_OR_RETURN(JailSpec jail, JailFor(AbsolutePath(*program), settings.user));
  for (const char* firmware : {"bios-microvm.bin", "linuxboot_dma.bin", "kvmvapic.bin"}) {
    // Debian 13 no longer links the BIOS into QEMU's directory.
    const std::string usual = fmt::format("/usr/share/qemu/{}", firmware);
    const std::string other = fmt::format("/usr/share/seabios/{}", firmware);
    jail.read_only.push_back(!Exists(usual) && Exists(other) ? other : usual);
  }
  return std::unique_ptr<Vmm>(std::make_unique<Qemu>(std::move(jail)));
}

}  // namespace mailcell
