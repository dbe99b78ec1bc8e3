// The operator's trained model, as the host holds it for sealed cells.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/result.h"

namespace mailcell::triage {

struct ClassifierFile {
  std::string bytes;
  std::vector<std::string> labels;
};

// Reads and checks the file only when it has changed, so that a new model needs no restart and an
// old one costs one stat(2). Any thread may call.
Result<std::shared_ptr<const ClassifierFile>> LoadClassifier(const std::string& path);

}  // namespace mailcell::triage
