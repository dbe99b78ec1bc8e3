// The wire format between the host and a cell. A frame is a type and a length, each 32 bits and
// little-endian, and then that many bytes. The host always speaks first:
//
//   kWake (entropy)           ->  kAwake (kProtocolVersion)   at boot and after every restore
//   kJob, kContent            ->  kReport (base/report_codec.h)
//   -- the host seals the network --
//   kRules (JSON)             ->  kMatches (JSON)             only if the operator has YARA rules
//   kContext (JSON)           ->  kResult (JSON)
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/enum_names.h"
#include "base/result.h"

namespace mailcell {

// Changes whenever a host and a guest from before and after would misunderstand each other.
inline constexpr std::string_view kProtocolVersion = "mailcell-2";
inline constexpr std::size_t kFrameHeaderBytes = 8;

enum class FrameType : std::uint32_t {
  kWake,
  kAwake,
  kJob,
  kContent,
  kReport,
  kContext,
  kResult,
  kRules,
  kMatches
};
constexpr auto NamesOf(FrameType) {
  return std::array{"wake",    "awake",  "job",   "content", "report",
                    "context", "result", "rules", "matches"};
}

struct FrameHeader {
  FrameType type = FrameType::kWake;
  std::size_t length = 0;
};

std::string EncodeFrameHeader(FrameHeader header);
// The peer chose the length, so it is checked here against the cap of its type, before it can
// size anything.
Result<FrameHeader> DecodeFrameHeader(std::string_view bytes);

}  // namespace mailcell
