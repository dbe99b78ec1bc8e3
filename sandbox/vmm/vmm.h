// What a VMM driver offers.
#pragma once

#include <memory>
#include <string>

#include "base/fd.h"
#include "base/time.h"
#include "sandbox/settings.h"
#include "sandbox/vmm/machine.h"

namespace mailcell {

// A snapshot can be restored only on the hardware that it was taken on.
struct VirtualHardware {
  Accelerator accel = Accelerator::kTcg;  // Never kAuto.
  std::size_t memory_bytes = 0;
  bool network = false;
};

// Two memory files. Once sealed, no process can change them, whatever descriptor it holds (G3).
struct Snapshot {
  Fd memory;
  Fd devices;
};

// A running guest. The byte stream to it is the channel of its machine.
class Vm {
 public:
  virtual ~Vm() = default;

  virtual Machine& machine() = 0;
  // A paused guest uses no CPU.
  virtual Status Pause(Deadline deadline) = 0;
  virtual Status Resume(Deadline deadline) = 0;
  // Stops a booted guest for good. The caller destroys the VM and then seals the snapshot.
  virtual Result<Snapshot> Save(Deadline deadline) = 0;
};

// Any thread may call a driver.
class Vmm {
 public:
  virtual ~Vmm() = default;

  virtual std::string name() const = 0;
  // Changes when a snapshot taken before might no longer restore, as after an upgrade.
  virtual Result<std::string> Identity() const = 0;
  virtual Result<std::unique_ptr<Vm>> Boot(const VirtualHardware& hardware, const Fd& kernel,
                                           const Fd& initrd, Deadline deadline) const = 0;
  // The guest shares the snapshot's memory until it writes to it.
  virtual Result<std::unique_ptr<Vm>> Restore(const VirtualHardware& hardware,
                                              const Snapshot& snapshot,
                                              Deadline deadline) const = 0;
};

}  // namespace mailcell
