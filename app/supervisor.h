// Runs each role in a process of its own, and lets none outlive the supervisor.
#pragma once

#include <string>
#include <vector>

#include "base/result.h"

namespace mailcell {

struct Child {
  std::string role;
  std::vector<std::string> argv;
};

// Prints "ready" on stderr once every child is. If one ends before then, all are stopped; after
// that it is started again. Returns when they have stopped after SIGTERM, SIGINT or SIGHUP.
// The calling process must have no other thread.
Status Supervise(const std::vector<Child>& children);

// For the children.
Status DieWithSupervisor();
void TellSupervisorReady();

}  // namespace mailcell
