// What the operator lets a model propose, and how the host carries it out once it is approved.
#pragma once

#include <string>
#include <vector>

#include "approval/transport.h"
#include "storage/lookup/action_rules.h"

namespace mailcell {

struct ActionSettings {
  ActionRules rules;
  std::vector<std::string> command;
  std::string directory;  // Where the command runs.
  Duration timeout = std::chrono::seconds(60);
};

// Checks the action again, by today's declaration and data, and then runs the executor.
SendResult RunAction(const std::vector<ActionSettings>& declared, const Delivery& delivery);

}  // namespace mailcell
