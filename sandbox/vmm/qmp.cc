#include "sandbox/vmm/qmp.h"

#include <nlohmann/json.hpp>

#include "base/json.h"

namespace mailcell::sandbox::vmm {
namespace {

constexpr std::size_t kMaxLineBytes = 64 << 10;

// Empty unless there is a string at `pointer`.
std::string StringAt(const Json& message, const char* pointer) {
  const Json::json_pointer path(pointer);
  return message.contains(path) && message[path].is_string() ? message[path].get<std::string>()
                                                             : std::string();
}

}  // namespace

Status Qmp::Execute(std::initializer_list<std::string_view> commands, Deadline deadline,
                    std::string_view event) {
  std::string lines;
  for (const std::string_view command : commands) lines.append(command).append("\n");
  RETURN_IF_ERROR(machine_->Write(Machine::Port::kMonitor, lines, deadline));
  return Await(commands.size(), event, deadline);
}

Status Qmp::Await(std::size_t answers, std::string_view event, Deadline deadline) {
  while (answers > 0 || !event.empty()) {
    ASSIGN_OR_RETURN(const std::string line,
                     machine_->ReadLine(Machine::Port::kMonitor, kMaxLineBytes, deadline));
    ASSIGN_OR_RETURN(const Json message, ParseJson(line));
    if (message.contains("error")) {
      return Fail(Code::kFailed, "QEMU refused a command: {}", StringAt(message, "/error/desc"));
    }
    if (message.contains("return") && answers > 0) --answers;

    if (StringAt(message, "/event") == event) event = {};
  }
  return {};
}

}  // namespace mailcell::sandbox::vmm
