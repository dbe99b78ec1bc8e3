#include "sandbox/cell_factory.h"

#include <thread>

#include "base/crypto.h"
#include "base/files.h"
#include "base/host/installation.h"
#include "base/log.h"
#include "base/text.h"
#include "sandbox/channel.h"
#include "sandbox/rehearsal.h"
#include "sandbox/template_file.h"
#include "sandbox/vmm/host.h"

namespace mailcell::sandbox {
namespace {

constexpr Duration kBootPatience = std::chrono::minutes(3);
constexpr Duration kRestorePatience = std::chrono::seconds(20);
constexpr Duration kSettleTime = std::chrono::seconds(1);
constexpr std::string_view kKvmWorks = "works";

}  // namespace

CellFactory::CellFactory(SandboxSettings settings, std::unique_ptr<vmm::Vmm> vmm)
    : settings_(std::move(settings)), vmm_(std::move(vmm)), cpu_(vmm::CpuIdentity()) {
  const Status tun = vmm::CheckDevice("/dev/net/tun");
  if (!tun.ok()) why_no_network_ = tun.error().message;
  hardware_ = {.memory_bytes = settings_.memory_bytes, .network = tun.ok()};
}

Result<std::unique_ptr<CellFactory>> CellFactory::Open(const SandboxSettings& settings,
                                                       std::optional<image::Image> candidate) {
  ASSIGN_OR_RETURN(std::unique_ptr<vmm::Vmm> vmm, vmm::MakeVmmDriver(settings));
  std::unique_ptr<CellFactory> factory(new CellFactory(settings, std::move(vmm)));
  factory->candidate_ = std::move(candidate);
  RETURN_IF_ERROR(factory->ChooseAccelerator());
  RETURN_IF_ERROR(factory->CurrentTemplate());
  factory->probed_ = {};
  return factory;
}

Result<image::Image> CellFactory::CurrentImage() const {
  return candidate_ ? *candidate_ : image::FindImage(settings_.image_dir);
}

Status CellFactory::ChooseAccelerator() {
  ASSIGN_OR_RETURN(const image::Image image, CurrentImage());
  hardware_.accel = Accelerator::kKvm;
  const Status kvm = settings_.accel == Accelerator::kTcg
                         ? Fail(Code::kFailed, "sandbox.accel is \"tcg\"")
                         : ProbeKvm(image);
  if (kvm.ok()) return {};
  if (settings_.accel == Accelerator::kKvm) {
    return kvm.error()
        .In(settings_.vmm == VmmKind::kFirecracker
                ? "Firecracker starts no cell"
                : "the configuration requires KVM, which does not work here")
        .For(Reason::kNoKvm);
  }
  hardware_.accel = Accelerator::kTcg;
  why_no_kvm_ = kvm.error().message;
  return {};
}

// /dev/kvm can open and still run no guest, as in some nested VMs, so only a boot is proof. The
// answer is remembered until the host restarts.
Status CellFactory::ProbeKvm(const image::Image& image) {
  RETURN_IF_ERROR(vmm::CheckDevice("/dev/kvm"));
  ASSIGN_OR_RETURN(const std::string vmm, vmm_->Identity());
  const std::string question =
      DigestOfParts({vmm::HostBootId(), vmm, image.kernel_sha256, image.guest_sha256,
                     FormatDuration(settings_.kvm_probe)});
  const std::string memo_path = image.directory + "/kvm-probe";
  if (const Result<std::string> memo = ReadFile(memo_path); memo.ok()) {
    std::string_view answer = *memo;
    if (TakeLine(answer) == question) {
      if (answer == kKvmWorks) return {};
      // With no alternative, it is worth another try.
      if (settings_.accel != Accelerator::kKvm) return Fail(Code::kFailed, "{}", answer);
    }
  }

  RETURN_IF_ERROR(image::LoadImage(image));  // A damaged image says nothing about KVM.
  Log("kvm-probe", {{"patience", FormatDuration(settings_.kvm_probe)}});
  Result<std::unique_ptr<vmm::Vm>> vm = Boot(image, settings_.kvm_probe);
  const std::string answer = vm.ok() ? std::string(kKvmWorks) : vm.error().message;
  // Unremembered, the probe is merely repeated.
  if (!host::OwnerToDeferTo(image.directory)) {
    static_cast<void>(ReplaceFile(memo_path, question + '\n' + answer));
  }
  RETURN_IF_ERROR(vm);
  probed_ = {image.initrd_sha256, *std::move(vm)};
  return {};
}

Result<std::unique_ptr<vmm::Vm>> CellFactory::Boot(const image::Image& image, Duration patience) {
  ASSIGN_OR_RETURN(const image::ImageFiles files, image::LoadImage(image));
  const Deadline deadline = DeadlineAfter(patience);
  Result<std::unique_ptr<vmm::Vm>> vm = vmm_->Boot(hardware_, files.kernel, files.initrd, deadline);
  const Status awake = vm.ok() ? WakeGuest((*vm)->machine(), deadline) : vm.error();
  if (awake.ok()) return vm;
  const std::string what = fmt::format("the guest did not boot under {}", Name(hardware_.accel));
  if (awake.error().code != Code::kTimeout) return awake.error().In(what);
  return Fail(Code::kFailed, "{} within {}", what, FormatDuration(patience))
      .For(hardware_.accel == Accelerator::kKvm ? Reason::kNoKvm : Reason::kNone);
}

Result<vmm::Snapshot> CellFactory::MakeSnapshot(const image::Image& image) {
  Log("template-boot", {{"accel", Name(hardware_.accel)}, {"kernel", image.kernel_release}});
  std::unique_ptr<vmm::Vm> vm = std::move(probed_.vm);
  if (!vm || probed_.initrd_sha256 != image.initrd_sha256) {
    ASSIGN_OR_RETURN(vm, Boot(image, kBootPatience));
  }
  RETURN_IF_ERROR(Rehearse(vm->machine(), DeadlineAfter(kBootPatience)));
  // Whatever the kernel has left to do after its boot, every cell would do again.
  std::this_thread::sleep_for(kSettleTime);
  ASSIGN_OR_RETURN(vmm::Snapshot snapshot, vm->Save(DeadlineAfter(kBootPatience)));
  vm.reset();  // Memory that is still mapped for writing cannot be sealed.
  RETURN_IF_ERROR(vmm::SealSnapshot(snapshot));
  return snapshot;
}

Result<std::string> CellFactory::KeyFor(const image::Image& image) const {
  ASSIGN_OR_RETURN(const std::string vmm, vmm_->Identity());
  return DigestOfParts({image.kernel_sha256, image.initrd_sha256, vmm, cpu_, Name(hardware_.accel),
                        std::to_string(hardware_.memory_bytes),
                        hardware_.network ? "network" : "no network"});
}

bool CellFactory::IsOutdated(const OpenCell& cell) const {
  const Result<image::Image> image = CurrentImage();
  const Result<std::string> key = image.ok() ? KeyFor(*image) : image.error();
  return key.ok() && *key != cell.template_key();
}

Result<CellFactory::SharedTemplate> CellFactory::CurrentTemplate(const SharedTemplate& spoiled) {
  const std::lock_guard lock(mutex_);
  ASSIGN_OR_RETURN(const image::Image image, CurrentImage());
  ASSIGN_OR_RETURN(const std::string key, KeyFor(image));
  if (template_ && template_->key == key && template_ != spoiled) return template_;

  if (!spoiled) {
    Result<vmm::Snapshot> stored = LoadTemplate(image.directory, key, hardware_.memory_bytes);
    if (stored.ok()) {
      template_ = std::make_shared<Template>(Template{key, *std::move(stored), true});
      return template_;
    }
    if (stored.error().code != Code::kNotFound) {
      Log("template-spoiled", {{"reason", stored.error().message}});
    }
  }
  ASSIGN_OR_RETURN(vmm::Snapshot snapshot, MakeSnapshot(image));
  const Status kept = host::OwnerToDeferTo(image.directory)
                          ? Status()
                          : StoreTemplate(image.directory, key, snapshot);
  if (!kept.ok()) Log("template-not-kept", {{"reason", kept.error().message}});
  template_ = std::make_shared<Template>(Template{key, std::move(snapshot), false});
  return template_;
}

Result<OpenCell> CellFactory::Restore(const SharedTemplate& from) {
  const Stopwatch watch;
  const Deadline deadline = DeadlineAfter(kRestorePatience);
  Result<std::unique_ptr<vmm::Vm>> vm =
      vmm_->Restore(hardware_, from->snapshot,
                    settings_.forks ? vmm::Saving::kOnce : vmm::Saving::kNever, deadline);
  const Status awake = vm.ok() ? WakeGuest((*vm)->machine(), deadline) : vm.error();
  if (!awake.ok()) return awake.error().In("cannot restore a cell");
  return OpenCell(
      *std::move(vm),
      {.id = NewId(),
       .vmm = vmm_->name(),
       .accel = std::string(Name(hardware_.accel)),
       .restore_ms = watch.ElapsedMs()},
      from->key,
      [vmm = vmm_, hardware = hardware_, from](const vmm::Snapshot& changes, Deadline by) {
        return vmm->Fork(hardware, from->snapshot, changes, by);
      });
}

Result<OpenCell> CellFactory::MakeCell() {
  ASSIGN_OR_RETURN(const SharedTemplate current, CurrentTemplate());
  Result<OpenCell> cell = Restore(current);
  if (cell.ok() || !current->from_disk) return cell;
  cell = Restore(current);  // The first VMM may only have been killed.
  if (cell.ok()) return cell;
  // A stored template can be stale in a way that its key does not show.
  Log("template-spoiled", {{"reason", cell.error().message}});
  ASSIGN_OR_RETURN(const SharedTemplate fresh, CurrentTemplate(current));
  return Restore(fresh);
}

}  // namespace mailcell::sandbox
