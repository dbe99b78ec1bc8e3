// Runs each role in a process of its own, and lets none outlive the supervisor.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/result.h"

namespace mailcell::app {

struct Child {
  std::string role;
  std::vector<std::string> argv;
  bool essential = true;  // If it cannot start, the service does not.
};

struct ServicePlan {
  std::vector<Child> children;
  // Every child gets this, so that a restart does not meet a file that is being edited.
  std::string config;
};

// Prints "ready" on stderr once every child is. If an essential one ends before then, all are
// stopped; in any other case a child that ends, or stops answering, is started again. Returns when
// they have stopped after SIGTERM or SIGINT. The calling process must have no other thread.
//
// With a controlling terminal SIGHUP is a hang-up, and stops the service too. Without one it
// reloads: `make_plan` is called again, and the children are replaced. The old plan stays if that
// fails, and comes back if an essential child cannot start under the new one.
//
// systemd is told of each state, and its watchdog is fed while the essential children answer.
Status Supervise(const std::function<Result<ServicePlan>()>& make_plan);

// For the children.
Status DieWithSupervisor();
Result<std::string> ConfigFromSupervisor();
// From then on a thread answers the supervisor, as base/host/liveness.h describes.
void TellSupervisorReady();

}  // namespace mailcell::app
