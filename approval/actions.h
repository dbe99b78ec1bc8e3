// What the operator lets a model propose, and how the host carries it out once it is approved.
#pragma once

#include <string>
#include <vector>

#include "approval/transport.h"
#include "base/calls.h"

namespace mailcell {

struct ActionSettings {
  Signature signature;
  std::vector<std::string> command;
  std::string directory;  // Where the command runs.
  Duration timeout = std::chrono::seconds(60);
};

// Checks the arguments against today's declaration, and then runs the executor.
SendResult RunAction(const std::vector<ActionSettings>& declared, const Delivery& delivery);

}  // namespace mailcell
