#include <sys/socket.h>

#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/json.h"
#include "base/process.h"
#include "base/protocol/layout.h"
#include "base/text.h"
#include "sandbox/vmm/drivers.h"
#include "sandbox/vmm/host.h"
#include "sandbox/vmm/vmm_memory.h"

namespace mailcell::sandbox::vmm {
namespace {

// Raise it with any change, as to the command line, that a stored snapshot would not survive.
constexpr int kMachineRevision = 4;
// QEMU's code, threads, heap and translation cache, beside the guest's memory.
constexpr std::size_t kAddressSpaceOverhead = std::size_t{1} << 30;

constexpr std::size_t kMaxDeviceStateBytes = 128 << 10;

constexpr int kMemoryFd = Machine::kFirstFileFd;
constexpr int kSavedDevicesFd = kMemoryFd + 1;
constexpr int kDevicesFd = kMemoryFd + 2;  // When restoring.
constexpr int kKernelFd = kMemoryFd + 2;   // When booting.
constexpr int kInitrdFd = kMemoryFd + 3;

constexpr std::string_view kGreet = R"({"execute":"qmp_capabilities"})";
constexpr std::string_view kStop = R"({"execute":"stop"})";
constexpr std::string_view kContinue = R"({"execute":"cont"})";

// Empty unless there is a string at `pointer`.
std::string StringAt(const Json& message, const char* pointer) {
  const Json::json_pointer path(pointer);
  return message.contains(path) && message[path].is_string() ? message[path].get<std::string>()
                                                             : std::string();
}

// Sends commands of QEMU's monitor protocol together, and waits until each has succeeded and, if
// one is named, the event has come.
Status AskQemu(Machine& machine, std::initializer_list<std::string_view> commands,
               Deadline deadline, std::string_view event = {}) {
  constexpr std::size_t kMaxLineBytes = 64 << 10;
  std::string lines;
  for (const std::string_view command : commands) lines.append(command).append("\n");
  RETURN_IF_ERROR(machine.Write(Machine::Port::kMonitor, lines, deadline));
  std::size_t answers = commands.size();
  while (answers > 0 || !event.empty()) {
    ASSIGN_OR_RETURN(const std::string line,
                     machine.ReadLine(Machine::Port::kMonitor, kMaxLineBytes, deadline));
    ASSIGN_OR_RETURN(const Json message, ParseJson(line));
    if (message.contains("error")) {
      return Fail(Code::kFailed, "QEMU refused a command: {}", StringAt(message, "/error/desc"));
    }
    if (message.contains("return") && answers > 0) --answers;

    if (StringAt(message, "/event") == event) event = {};
  }
  return {};
}

class QemuVm : public Vm {
 public:
  // Save fills `saved`. A booted guest writes its memory there itself, and has no `private_bytes`.
  QemuVm(std::unique_ptr<Machine> machine, Snapshot saved, std::size_t private_bytes)
      : machine_(std::move(machine)), saved_(std::move(saved)), private_bytes_(private_bytes) {}

  Machine& machine() override { return *machine_; }

  Result<Snapshot> Save(Deadline deadline) override {
    if (!saved_.devices.valid()) return Fail(Code::kFailed, "this guest cannot be saved");
    Snapshot saved = std::move(saved_);
    stopped_ = true;
    // Despite its name this needs no Xen. Unlike a migration it leaves out the memory even of a
    // private mapping, and what it writes is read back as a migration.
    const std::string save = fmt::format(
        R"({{"execute":"xen-save-devices-state","arguments":{{"filename":"/proc/self/fd/{}","live":false}}}})",
        kSavedDevicesFd);
    RETURN_IF_ERROR(AskQemu(*machine_, {kGreet, kStop, save}, deadline));
    if (private_bytes_ > 0) {
      ASSIGN_OR_RETURN(const int pid, machine_->VmmPid(deadline));
      RETURN_IF_ERROR(ReadChangedPages(pid, private_bytes_, saved.memory));
    }
    return saved;
  }

  Status Continue(Deadline deadline) override {
    return std::exchange(stopped_, false) ? AskQemu(*machine_, {kContinue}, deadline) : Status();
  }

 private:
  std::unique_ptr<Machine> machine_;
  Snapshot saved_;
  std::size_t private_bytes_;
  bool stopped_ = false;
};

void AddWords(std::vector<std::string>& argv, std::string_view words) {
  for (const std::string_view word : Split(words, ' ')) argv.emplace_back(word);
}

// It costs each start a thread, so only a VMM that will be spoken to has one.
void AddMonitor(jail::JailSpec& spec) {
  AddWords(spec.argv, fmt::format("-chardev socket,id=monitor,fd={} -mon monitor,mode=control",
                                  Machine::kMonitorFd));
}

class Qemu : public Vmm {
 public:
  explicit Qemu(jail::JailSpec jail) : jail_(std::move(jail)) {}

  std::string name() const override { return "qemu"; }

  Result<std::string> Identity() const override {
    ASSIGN_OR_RETURN(const std::string program, ProgramIdentity(jail_.argv[0]));
    return fmt::format("{} {}", kMachineRevision, program);
  }

  Result<std::unique_ptr<Vm>> Boot(const VirtualHardware& hardware, const Fd& kernel,
                                   const Fd& initrd, Deadline deadline) const override {
    ASSIGN_OR_RETURN(Snapshot saved, MakeEmptySnapshot(hardware.memory_bytes));
    jail::JailSpec spec = Describe(hardware, "share=on");
    spec.max_file_size = hardware.memory_bytes;
    AddMonitor(spec);
    AddWords(spec.argv, fmt::format("-kernel /proc/self/fd/{} -initrd /proc/self/fd/{} -append",
                                    kKernelFd, kInitrdFd));
    spec.argv.push_back("reboot=t " + KernelCommandLine(hardware.accel));
    ASSIGN_OR_RETURN(
        auto machine,
        Machine::Start(spec, {saved.memory.get(), saved.devices.get(), kernel.get(), initrd.get()},
                       deadline));
    return std::unique_ptr<Vm>(std::make_unique<QemuVm>(std::move(machine), std::move(saved), 0));
  }

  Result<std::unique_ptr<Vm>> Restore(const VirtualHardware& hardware, const Snapshot& snapshot,
                                      Saving saving, Deadline deadline) const override {
    ASSIGN_OR_RETURN(const Snapshot from, OpenForQemu(snapshot));
    jail::JailSpec spec = DescribeRestore(hardware);
    Snapshot saved;
    if (saving == Saving::kOnce) {
      ASSIGN_OR_RETURN(saved, MakeEmptySnapshot(hardware.memory_bytes));
      spec.max_file_size = kMaxDeviceStateBytes;
      AddMonitor(spec);
    }
    ASSIGN_OR_RETURN(
        auto machine,
        Machine::Start(spec, {from.memory.get(), saved.devices.get(), from.devices.get()},
                       deadline));
    return std::unique_ptr<Vm>(
        std::make_unique<QemuVm>(std::move(machine), std::move(saved), hardware.memory_bytes));
  }

  // The copy maps the template as any cell does, and gets the changed pages before its devices.
  Result<std::unique_ptr<Vm>> Fork(const VirtualHardware& hardware, const Snapshot& base,
                                   const Snapshot& changes, Deadline deadline) const override {
    ASSIGN_OR_RETURN(const Snapshot from, OpenForQemu(base));
    ASSIGN_OR_RETURN(const Snapshot changed, OpenForQemu(changes));
    jail::JailSpec spec = Describe(hardware, "share=off");
    AddMonitor(spec);
    AddWords(spec.argv, "-incoming defer");
    ASSIGN_OR_RETURN(
        auto machine,
        Machine::Start(spec, {from.memory.get(), -1, changed.devices.get()}, deadline));
    machine->CloseNetwork();
    RETURN_IF_ERROR(AskQemu(*machine, {kGreet}, deadline));
    ASSIGN_OR_RETURN(const int pid, machine->VmmPid(deadline));
    RETURN_IF_ERROR(WriteChangedPages(pid, hardware.memory_bytes, changed.memory));
    const std::string load = fmt::format(
        R"({{"execute":"migrate-incoming","arguments":{{"uri":"fd:{}"}}}})", kDevicesFd);
    RETURN_IF_ERROR(AskQemu(*machine, {load}, deadline, "RESUME"));
    return std::unique_ptr<Vm>(std::make_unique<QemuVm>(std::move(machine), Snapshot(), 0));
  }

  jail::JailSpec DescribeRestore(const VirtualHardware& hardware) const {
    jail::JailSpec spec = Describe(hardware, "share=off");
    AddWords(spec.argv, fmt::format("-incoming fd:{}", kDevicesFd));
    return spec;
  }

 private:
  jail::JailSpec Describe(const VirtualHardware& hardware, std::string_view sharing) const {
    jail::JailSpec spec = jail_;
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
    // The saved devices come with nothing before or after them, and with no run state, so that a
    // restored guest starts by itself.
    AddWords(argv,
             "-machine suppress-vmdesc=on -global migration.send-configuration=off "
             "-global migration.store-global-state=off");
    AddWords(argv, fmt::format("-chardev socket,id=channel,fd={} "
                               "-device virtio-serial-device,max_ports=2 "
                               "-device virtserialport,nr=1,chardev=channel",
                               Machine::kChannelFd));
    if (hardware.network) {
      // After a migration a guest would announce its new place, to a network that has no switch.
      AddWords(argv, "-global migration.announce-rounds=0");
      AddWords(argv, fmt::format("-netdev tap,id=net,fd={} "
                                 "-device virtio-net-device,netdev=net,mac={},guest_announce=off",
                                 jail::kTapFd, kGuestMac));
    }
    return spec;
  }

  jail::JailSpec jail_;
};

Result<jail::JailSpec> QemuJail(const SandboxSettings& settings) {
  const std::optional<std::string> program = FindProgram(settings.qemu);
  if (!program) {
    return Fail(Code::kNotFound, "cannot find {}; install the package qemu-system-x86",
                settings.qemu);
  }
  ASSIGN_OR_RETURN(jail::JailSpec jail, JailFor(AbsolutePath(*program), settings.user));
  for (const char* firmware : {"bios-microvm.bin", "linuxboot_dma.bin", "kvmvapic.bin"}) {
    // Debian 13 no longer links the BIOS into QEMU's directory.
    const std::string usual = fmt::format("/usr/share/qemu/{}", firmware);
    const std::string other = fmt::format("/usr/share/seabios/{}", firmware);
    jail.read_only.push_back(!Exists(usual) && Exists(other) ? other : usual);
  }
  return jail;
}

}  // namespace

Result<std::unique_ptr<Vmm>> MakeQemuDriver(const SandboxSettings& settings) {
  ASSIGN_OR_RETURN(jail::JailSpec jail, QemuJail(settings));
  return std::unique_ptr<Vmm>(std::make_unique<Qemu>(std::move(jail)));
}

Result<Snapshot> OpenForQemu(const Snapshot& snapshot) {
  ASSIGN_OR_RETURN(Snapshot opened, ReopenForReading(snapshot));
  ASSIGN_OR_RETURN(const std::string state, ReadToEnd(opened.devices.get(), kMaxDeviceStateBytes));
  ASSIGN_OR_RETURN(FdPair stream, MakeSocketPair());
  if (send(stream.ours.get(), state.data(), state.size(), MSG_DONTWAIT) != std::ssize(state)) {
    return SystemError("pass the state of the devices");
  }
  opened.devices = std::move(stream.theirs);
  return opened;
}

Result<std::vector<std::string>> QemuRestoreCommand(const SandboxSettings& settings,
                                                    const VirtualHardware& hardware) {
  ASSIGN_OR_RETURN(jail::JailSpec jail, QemuJail(settings));
  return Qemu(std::move(jail)).DescribeRestore(hardware).argv;
}

}  // namespace mailcell::sandbox::vmm
