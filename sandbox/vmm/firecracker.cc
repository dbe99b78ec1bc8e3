#include <algorithm>
#include <array>

#include <nlohmann/json.hpp>

#include "base/escape.h"
#include "base/files.h"
#include "base/json.h"
#include "base/process.h"
#include "base/protocol/layout.h"
#include "base/text.h"
#include "base/utf8.h"
#include "sandbox/vmm/drivers.h"
#include "sandbox/vmm/host.h"

namespace mailcell::sandbox::vmm {
namespace {

// Raise it with any change that a stored snapshot would not survive.
constexpr int kFirecrackerMachineRevision = 1;
// Earlier ones can lose a vsock connection that is made just after a restore.
constexpr std::array<std::int64_t, 3> kOldestFirecracker{1, 16, 1};
// Its threads' heaps, beside the guest's memory.
constexpr std::size_t kFirecrackerOverhead = std::size_t{1} << 30;
// It keeps the network device's buffers in a memory file.
constexpr std::size_t kRingFileBytes = 64 << 10;

constexpr const char* kApiSocket = "api";
constexpr const char* kVsockSocket = "vsock";

// It opens its files by name. The first two are the snapshot that it saves.
enum class Slot { kSavedMemory, kSavedDevices, kMemoryOrKernel, kDevicesOrInitrd };

std::string PathOf(Slot slot) {
  return fmt::format("/proc/self/fd/{}", Machine::kFirstFileFd + static_cast<int>(slot));
}

class FirecrackerVm : public Vm {
 public:
  FirecrackerVm(std::unique_ptr<Machine> machine, Snapshot saved)
      : machine_(std::move(machine)), saved_(std::move(saved)) {}

  Machine& machine() override { return *machine_; }

  // One request to the HTTP API: a method and a path. All that we ask for is answered with no
  // content, so any other answer is a refusal.
  Status Ask(std::string_view request, std::string_view json, Deadline deadline) {
    constexpr Machine::Port kPort = Machine::Port::kMonitor;
    constexpr std::int64_t kMaxBytes = 4096;
    constexpr int kMaxFields = 32;
    constexpr std::string_view kLength = "content-length:";
    RETURN_IF_ERROR(machine_->Write(
        kPort,
        fmt::format("{} HTTP/1.1\r\nContent-Length: {}\r\n\r\n{}", request, json.size(), json),
        deadline));
    ASSIGN_OR_RETURN(const std::string status, machine_->ReadLine(kPort, kMaxBytes, deadline));
    std::int64_t length = 0;
    for (int fields = 0; fields < kMaxFields; ++fields) {
      ASSIGN_OR_RETURN(const std::string field, machine_->ReadLine(kPort, kMaxBytes, deadline));
      if (Trim(field).empty()) break;
      if (StartsWithIgnoreCase(field, kLength))
        length = ParseInteger(Trim(field.substr(kLength.size()))).value_or(0);
    }
    if (status.starts_with("HTTP/1.1 204")) return {};

    ASSIGN_OR_RETURN(
        const std::string body,
        machine_->Read(kPort,
                       static_cast<std::size_t>(std::clamp<std::int64_t>(length, 0, kMaxBytes)),
                       deadline));
    const Result<Json> parsed = ParseJson(body);
    Status read;
    const std::string fault =
        parsed.ok() ? JsonReader(*parsed, read).String("fault_message", 500) : "";
    return Fail(Code::kFailed, "Firecracker refused {}: {}", request,
                ForTerminalLine(fault.empty() ? RepairUtf8(Trim(status)) : fault));
  }

  // A snapshot ends all connections, so there is a new one whenever the guest starts to run.
  Status ConnectToGuest(Deadline deadline) {
    return machine_->Dial(Machine::Port::kChannel, kVsockSocket,
                          fmt::format("CONNECT {}\n", kVsockPort), deadline);
  }

  // A diff, because a full snapshot would take all of the guest's memory a second time.
  Result<Snapshot> Save(Deadline deadline) override {
    if (!saved_.devices.valid()) return Fail(Code::kFailed, "this guest cannot be saved");
    Snapshot saved = std::move(saved_);
    RETURN_IF_ERROR(Ask("PATCH /vm", R"({"state":"Paused"})", deadline));
    paused_ = true;
    RETURN_IF_ERROR(
        Ask("PUT /snapshot/create",
            fmt::format(R"({{"snapshot_type":"Diff","snapshot_path":"{}","mem_file_path":"{}"}})",
                        PathOf(Slot::kSavedDevices), PathOf(Slot::kSavedMemory)),
            deadline));
    return saved;
  }

  Status Continue(Deadline deadline) override {
    if (!std::exchange(paused_, false)) return {};
    RETURN_IF_ERROR(Ask("PATCH /vm", R"({"state":"Resumed"})", deadline));
    return ConnectToGuest(deadline);
  }

 private:
  std::unique_ptr<Machine> machine_;
  Snapshot saved_;
  bool paused_ = false;
};

class Firecracker : public Vmm {
 public:
  explicit Firecracker(jail::JailSpec jail) : jail_(std::move(jail)) {}

  std::string name() const override { return "firecracker"; }

  // Its snapshots hold state of the host's KVM, which another kernel may not take.
  Result<std::string> Identity() const override {
    ASSIGN_OR_RETURN(const std::string program, ProgramIdentity(jail_.argv[0]));
    return fmt::format("{} {} {}", kFirecrackerMachineRevision, program, HostKernel());
  }

  Result<std::unique_ptr<Vm>> Boot(const VirtualHardware& hardware, const Fd& kernel,
                                   const Fd& initrd, Deadline deadline) const override {
    ASSIGN_OR_RETURN(const Fd elf, UncompressedKernel(kernel));
    ASSIGN_OR_RETURN(auto vm, Start(hardware, Saving::kOnce, elf, initrd, deadline));
    // It resets through the keyboard controller, which has nothing else to be probed for.
    const std::string arguments =
        fmt::format("reboot=k i8042.noaux i8042.nomux i8042.dumbkbd swiotlb=noforce {} {}=1",
                    KernelCommandLine(hardware.accel), kVsockVariable);
    RETURN_IF_ERROR(
        vm->Ask("PUT /machine-config",
                fmt::format(R"({{"vcpu_count":1,"mem_size_mib":{},"track_dirty_pages":true}})",
                            hardware.memory_bytes >> 20),
                deadline));
    RETURN_IF_ERROR(vm->Ask(
        "PUT /boot-source",
        fmt::format(R"({{"kernel_image_path":"{}","initrd_path":"{}","boot_args":"{}"}})",
                    PathOf(Slot::kMemoryOrKernel), PathOf(Slot::kDevicesOrInitrd), arguments),
        deadline));
    RETURN_IF_ERROR(vm->Ask("PUT /vsock",
                            fmt::format(R"({{"guest_cid":3,"uds_path":"{}/{}"}})",
                                        jail::kSocketDirectory, kVsockSocket),
                            deadline));
    if (hardware.network) {
      RETURN_IF_ERROR(
          vm->Ask("PUT /network-interfaces/net",
                  fmt::format(R"({{"iface_id":"net","host_dev_name":"{}","guest_mac":"{}"}})",
                              jail::kTapName, kGuestMac),
                  deadline));
    }
    RETURN_IF_ERROR(vm->Ask("PUT /actions", R"({"action_type":"InstanceStart"})", deadline));
    RETURN_IF_ERROR(vm->ConnectToGuest(deadline));
    return std::unique_ptr<Vm>(std::move(vm));
  }

  Result<std::unique_ptr<Vm>> Restore(const VirtualHardware& hardware, const Snapshot& snapshot,
                                      Saving saving, Deadline deadline) const override {
    ASSIGN_OR_RETURN(const Snapshot from, ReopenForReading(snapshot));
    ASSIGN_OR_RETURN(auto vm, Start(hardware, saving, from.memory, from.devices, deadline));
    return Load(std::move(vm), saving, deadline);
  }

  // Its devices read the guest's memory while they load, so that must be whole in a file by then.
  Result<std::unique_ptr<Vm>> Fork(const VirtualHardware& hardware, const Snapshot& base,
                                   const Snapshot& changes, Deadline deadline) const override {
    ASSIGN_OR_RETURN(const Snapshot whole, Overlay(base, changes, hardware.memory_bytes));
    ASSIGN_OR_RETURN(auto vm,
                     Start(hardware, Saving::kNever, whole.memory, whole.devices, deadline));
    vm->machine().CloseNetwork();
    return Load(std::move(vm), Saving::kNever, deadline);
  }

 private:
  Result<std::unique_ptr<FirecrackerVm>> Start(const VirtualHardware& hardware, Saving saving,
                                               const Fd& first, const Fd& second,
                                               Deadline deadline) const {
    jail::JailSpec spec = jail_;
    spec.max_address_space = hardware.memory_bytes + kFirecrackerOverhead;
    spec.max_file_size = kRingFileBytes;
    spec.tap = hardware.network;
    if (hardware.network) spec.devices.emplace_back("/dev/net/tun");
    Snapshot saved;
    if (saving == Saving::kOnce) {
      ASSIGN_OR_RETURN(saved, MakeEmptySnapshot(hardware.memory_bytes));
      spec.max_file_size = hardware.memory_bytes;
    }
    ASSIGN_OR_RETURN(
        auto machine,
        Machine::Start(spec, {saved.memory.get(), saved.devices.get(), first.get(), second.get()},
                       deadline));
    RETURN_IF_ERROR(machine->Dial(Machine::Port::kMonitor, kApiSocket, "", deadline));
    return std::make_unique<FirecrackerVm>(std::move(machine), std::move(saved));
  }

  static Result<std::unique_ptr<Vm>> Load(std::unique_ptr<FirecrackerVm> vm, Saving saving,
                                          Deadline deadline) {
    RETURN_IF_ERROR(
        vm->Ask("PUT /snapshot/load",
                fmt::format(R"({{"snapshot_path":"{}","resume_vm":true,"track_dirty_pages":{},)"
                            R"("mem_backend":{{"backend_type":"File","backend_path":"{}"}}}})",
                            PathOf(Slot::kDevicesOrInitrd), saving == Saving::kOnce,
                            PathOf(Slot::kMemoryOrKernel)),
                deadline));
    RETURN_IF_ERROR(vm->ConnectToGuest(deadline));
    return std::unique_ptr<Vm>(std::move(vm));
  }

  jail::JailSpec jail_;
};

Status CheckFirecrackerVersion(const std::string& program) {
  constexpr std::string_view kName = "Firecracker v";
  ASSIGN_OR_RETURN(const std::string output, OutputOf({.argv = {program, "--version"}}));
  std::string_view rest = output;
  const std::string_view line = TakeLine(rest);
  if (!line.starts_with(kName)) return Fail(Code::kUsage, "{} is not Firecracker", program);
  const std::vector<std::string_view> numbers =
      Split(line.substr(0, line.find('-')).substr(kName.size()), '.');
  std::array<std::int64_t, 3> version{};
  for (std::size_t i = 0; i < std::min(numbers.size(), version.size()); ++i)
    version[i] = ParseInteger(numbers[i]).value_or(0);
  if (version >= kOldestFirecracker) return {};
  return Fail(Code::kUsage, "{} is {}, and mailcell needs v{}.{}.{} or later", program, line,
              kOldestFirecracker[0], kOldestFirecracker[1], kOldestFirecracker[2]);
}

}  // namespace

Result<std::unique_ptr<Vmm>> MakeFirecrackerDriver(const SandboxSettings& settings) {
  const std::optional<std::string> program = FindProgram(settings.firecracker);
  if (!program) {
    return Fail(
        Code::kNotFound,
        "cannot find {}; get it from https://github.com/firecracker-microvm/firecracker/releases, "
        "and set sandbox.firecracker",
        settings.firecracker);
  }
  RETURN_IF_ERROR(CheckFirecrackerVersion(*program));
  ASSIGN_OR_RETURN(jail::JailSpec jail, JailFor(AbsolutePath(*program), settings.user));
  jail.by_name = true;
  jail.devices = {"/dev/kvm"};
  jail.argv.insert(jail.argv.end(), {"--level", "Error", "--api-sock",
                                     fmt::format("{}/{}", jail::kSocketDirectory, kApiSocket)});
  return std::unique_ptr<Vmm>(std::make_unique<Firecracker>(std::move(jail)));
}

}  // namespace mailcell::sandbox::vmm
