// Labelled text to train a model on.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace mailcell {

struct Example {
  std::string label;
  std::string subject;
  std::string text;
};

// JSON Lines of `text`, `label` and optionally `subject`. An error names the line.
Result<std::vector<Example>> ParseExamples(std::string_view json_lines);

}  // namespace mailcell
