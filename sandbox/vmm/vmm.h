// What a VMM driver offers.
#pragma once

#include <memory>
#include <string>

#include "base/fd.h"
#include "base/time.h"
#include "sandbox/settings.h"
#include "sandbox/vmm/machine.h"
#include "sandbox/vmm/snapshot.h"

namespace mailcell::sandbox::vmm {

// A snapshot can be restored only on the hardware that it was taken on.
struct VirtualHardware {
  Accelerator accel = Accelerator::kTcg;  // Never kAuto.
  std::size_t memory_bytes = 0;
  bool network = false;
};

// A VMM that is to be saved holds files that it can write, so no other gets them.
enum class Saving { kNever, kOnce };

// A running guest. The byte stream to it is the channel of its machine.
class Vm {
 public:
  virtual ~Vm() = default;

  virtual Machine& machine() = 0;
  // Stops the guest. Of a restored one, the memory holds only the pages that it has changed.
  virtual Result<Snapshot> Save(Deadline deadline) = 0;
  // Lets a restored guest go on after Save, even after one that failed.
  virtual Status Continue(Deadline deadline) = 0;
};

// Any thread may call a driver.
class Vmm {
 public:
  virtual ~Vmm() = default;

  virtual std::string name() const = 0;
  // Changes when a snapshot taken before might no longer restore, as after an upgrade.
  virtual Result<std::string> Identity() const = 0;
  // To seal what this one saves, destroy it first.
  virtual Result<std::unique_ptr<Vm>> Boot(const VirtualHardware& hardware, const Fd& kernel,
                                           const Fd& initrd, Deadline deadline) const = 0;
  // The guest shares the snapshot's memory until it writes to it.
  virtual Result<std::unique_ptr<Vm>> Restore(const VirtualHardware& hardware,
                                              const Snapshot& snapshot, Saving saving,
                                              Deadline deadline) const = 0;
  // A copy of a guest that was restored from `base` and then saved as `changes`. Its network is
  // closed before it runs.
  virtual Result<std::unique_ptr<Vm>> Fork(const VirtualHardware& hardware, const Snapshot& base,
                                           const Snapshot& changes, Deadline deadline) const = 0;
};

// The driver that the settings name. Fails if its program or the jail's user does not exist.
Result<std::unique_ptr<Vmm>> MakeVmmDriver(const SandboxSettings& settings);

}  // namespace mailcell::sandbox::vmm
