// Runs each role in a process of its own, and lets none outlive the supervisor.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace mailcell {

struct Child {
  std::string role;
  std::vector<std::string> argv;
  bool essential = true;  // If it cannot start, the service does not.
};

// Prints "ready" on stderr once every child is. If an essential one ends before then, all are
// stopped; in any other case a child is started again. Returns when they have stopped after
// SIGTERM, SIGINT or SIGHUP. The calling process must have no other thread.
//
// Every child gets `config`, so that a restart does not meet a file that is being edited.
Status Supervise(const std::vector<Child>& children, std::string_view config);

// For the children.
Status DieWithSupervisor();
Result<std::string> ConfigFromSupervisor();
void TellSupervisorReady();

}  // namespace mailcell
