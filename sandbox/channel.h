// The host's side of the frames in base/protocol/frame.h. All that arrives is distrusted (G7).
#pragma once

#include <string>
#include <string_view>

#include "base/protocol/frame.h"
#include "sandbox/vmm/machine.h"

namespace mailcell::sandbox {

Status SendFrame(vmm::Machine& machine, FrameType type, std::string_view payload,
                 Deadline deadline);
// Returns the payload of the next frame, which must be of the `expected` type and the last that
// the guest sends before we speak again.
Result<std::string> ReceiveFrame(vmm::Machine& machine, FrameType expected, Deadline deadline);

struct Frame {
  FrameType type = FrameType::kWake;
  std::string payload;
};
// The same, where any of `others` may come in its place.
Result<Frame> ReceiveFrame(vmm::Machine& machine, FrameType expected,
                           std::initializer_list<FrameType> others, Deadline deadline);

// Gives the guest fresh entropy and waits for its answer. Without it, every guest restored from
// one snapshot would draw the same random bytes.
Status WakeGuest(vmm::Machine& machine, Deadline deadline);

}  // namespace mailcell::sandbox
