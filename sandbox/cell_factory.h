#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "sandbox/cell.h"
#include "sandbox/image/image.h"
#include "sandbox/settings.h"

namespace mailcell::sandbox {

// Makes cells from one template: a guest that was booted, loaded its parsers and was saved. The
// template is remade when the image, the VMM or the processor changes. Any thread may call.
class CellFactory {
 public:
  // Chooses the accelerator and loads or makes the template, which can take some seconds. Given
  // a `candidate`, it uses that image and not the directory's current one.
  static Result<std::unique_ptr<CellFactory>> Open(
      const SandboxSettings& settings, std::optional<image::Image> candidate = std::nullopt);

  Result<OpenCell> MakeCell();
  // True if the image or the VMM has changed since `cell` was made.
  bool IsOutdated(const OpenCell& cell) const;

  const vmm::VirtualHardware& hardware() const { return hardware_; }

  // Why cells are emulated, or have no network; empty where they are not, or have.
  const std::string& why_no_kvm() const { return why_no_kvm_; }
  const std::string& why_no_network() const { return why_no_network_; }

 private:
  struct Template {
    std::string key;
    vmm::Snapshot snapshot;
    bool from_disk = false;
  };
  using SharedTemplate = std::shared_ptr<const Template>;

  CellFactory(SandboxSettings settings, std::unique_ptr<vmm::Vmm> vmm);

  Result<image::Image> CurrentImage() const;
  Result<std::string> KeyFor(const image::Image& image) const;
  Status ChooseAccelerator();
  Status ProbeKvm(const image::Image& image);
  Result<std::unique_ptr<vmm::Vm>> Boot(const image::Image& image, Duration patience);
  Result<vmm::Snapshot> MakeSnapshot(const image::Image& image);
  // Never returns `spoiled`, but boots a new template in its place.
  Result<SharedTemplate> CurrentTemplate(const SharedTemplate& spoiled = nullptr);
  Result<OpenCell> Restore(const SharedTemplate& from);

  const SandboxSettings settings_;
  const std::shared_ptr<const vmm::Vmm> vmm_;
  const std::string cpu_;
  std::optional<image::Image> candidate_;
  vmm::VirtualHardware hardware_;
  std::string why_no_kvm_;
  std::string why_no_network_;
  // The guest that proved KVM, which can become the template. Only during Open.
  struct {
    std::string initrd_sha256;
    std::unique_ptr<vmm::Vm> vm;
  } probed_;

  std::mutex mutex_;
  SharedTemplate template_;  // Guarded by mutex_.
};

}  // namespace mailcell::sandbox
