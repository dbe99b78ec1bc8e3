#include "sandbox/channel.h"

#include <algorithm>

#include "base/crypto.h"
#include "base/text.h"

namespace mailcell::sandbox {
namespace {

constexpr vmm::Machine::Port kChannel = vmm::Machine::Port::kChannel;
constexpr std::size_t kEntropyBytes = 64;

}  // namespace

Status SendFrame(vmm::Machine& machine, FrameType type, std::string_view payload,
                 Deadline deadline) {
  // A small frame goes in one piece, which saves the guest an interrupt.
  constexpr std::size_t kFirstPiece = 4096;
  const std::string_view head = payload.substr(0, kFirstPiece);
  RETURN_IF_ERROR(
      machine.Write(kChannel, EncodeFrameHeader({type, payload.size()}).append(head), deadline));
  payload.remove_prefix(head.size());
  return payload.empty() ? Status() : machine.Write(kChannel, payload, deadline);
}

Result<std::string> ReceiveFrame(vmm::Machine& machine, FrameType expected, Deadline deadline) {
  ASSIGN_OR_RETURN(Frame frame, ReceiveFrame(machine, expected, {}, deadline));
  return std::move(frame.payload);
}

Result<Frame> ReceiveFrame(vmm::Machine& machine, FrameType expected,
                           std::initializer_list<FrameType> others, Deadline deadline) {
  ASSIGN_OR_RETURN(const std::string bytes, machine.Read(kChannel, kFrameHeaderBytes, deadline));
  const Result<FrameHeader> header = DecodeFrameHeader(bytes);
  if (!header.ok()) return Fail(header.error().code, "the cell sent {}", header.error().message);
  if (header->type != expected && std::ranges::count(others, header->type) == 0) {
    return Fail(Code::kMalformed, "the cell sent a {} frame in place of its {}", Name(header->type),
                Name(expected));
  }
  Result<std::string> payload = machine.Read(kChannel, header->length, deadline);
  if (!payload.ok() && payload.error().code == Code::kTimeout) {
    return Fail(Code::kMalformed, "the cell sent less than the {} that its {} frame claims",
                FormatSize(header->length), Name(header->type));
  }
  if (payload.ok() && machine.HasUnread(kChannel)) {
    return Fail(Code::kMalformed, "the cell sent more than the {} that its {} frame claims",
                FormatSize(header->length), Name(header->type));
  }
  RETURN_IF_ERROR(payload);
  return Frame{header->type, *std::move(payload)};
}

Status WakeGuest(vmm::Machine& machine, Deadline deadline) {
  RETURN_IF_ERROR(SendFrame(machine, FrameType::kWake, RandomBytes(kEntropyBytes), deadline));
  ASSIGN_OR_RETURN(const std::string version, ReceiveFrame(machine, FrameType::kAwake, deadline));
  if (version != kProtocolVersion) {
    return Fail(Code::kFailed,
                "the guest image is from another version of mailcell; run `mailcell image build`");
  }
  return {};
}

}  // namespace mailcell::sandbox
