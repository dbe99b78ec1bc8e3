#pragma once

#include <string>

#include "base/result.h"
#include "base/time.h"

namespace mailcell::ingest::agent::loop {

struct ToolResult {
  std::string text;
  int exit_code = 0;
};

// Runs `command` with BusyBox's sh in `folder`, not as root and with few processes, and returns
// stdout and stderr together. The command is killed when its time or `max_bytes` is used up, and
// what it left running ends with it. The caller must have one thread.
Result<ToolResult> RunShell(const std::string& command, const std::string& folder, Duration time,
                            std::size_t max_bytes);

}  // namespace mailcell::ingest::agent::loop
