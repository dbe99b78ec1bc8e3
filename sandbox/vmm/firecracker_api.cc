#include "sandbox/vmm/firecracker_api.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "base/escape.h"
#include "base/json.h"
#include "base/text.h"
#include "base/utf8.h"

namespace mailcell::sandbox::vmm {

Status AskFirecracker(Machine& machine, std::string_view request, std::string_view json,
                      Deadline deadline) {
  constexpr Machine::Port kPort = Machine::Port::kMonitor;
  constexpr std::int64_t kMaxBytes = 4096;
  constexpr int kMaxFields = 32;
  constexpr std::string_view kLength = "content-length:";
  RETURN_IF_ERROR(machine.Write(
      kPort, fmt::format("{} HTTP/1.1\r\nContent-Length: {}\r\n\r\n{}", request, json.size(), json),
      deadline));
  ASSIGN_OR_RETURN(const std::string status, machine.ReadLine(kPort, kMaxBytes, deadline));
  std::int64_t length = 0;
  for (int fields = 0; fields < kMaxFields; ++fields) {
    ASSIGN_OR_RETURN(const std::string field, machine.ReadLine(kPort, kMaxBytes, deadline));
    if (Trim(field).empty()) break;
    if (StartsWithIgnoreCase(field, kLength))
      length = ParseInteger(Trim(field.substr(kLength.size()))).value_or(0);
  }
  if (status.starts_with("HTTP/1.1 204")) return {};

  ASSIGN_OR_RETURN(
      const std::string body,
      machine.Read(kPort, static_cast<std::size_t>(std::clamp<std::int64_t>(length, 0, kMaxBytes)),
                   deadline));
  const Result<Json> parsed = ParseJson(body);
  Status read;
  const std::string fault =
      parsed.ok() ? JsonReader(*parsed, read).String("fault_message", 500) : "";
  return Fail(Code::kFailed, "Firecracker refused {}: {}", request,
              ForTerminalLine(fault.empty() ? RepairUtf8(Trim(status)) : fault));
}

}  // namespace mailcell::sandbox::vmm
