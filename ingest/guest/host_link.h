// The guest's end of the channel: a virtio serial port, or a vsock connection.
#pragma once

#include <string>
#include <string_view>

#include "base/protocol/frame.h"
#include "base/result.h"

namespace mailcell::ingest::guest {

inline constexpr int kGuestChannelFd = 3;

struct HostFrame {
  FrameType type = FrameType::kWake;
  std::string payload;
};

// Waits for the host.
Status OpenHostLink();
// A snapshot ends a vsock connection, and this then waits for the next one.
Result<HostFrame> ReceiveFromHost();
Status SendToHost(FrameType type, std::string_view payload);

}  // namespace mailcell::ingest::guest
