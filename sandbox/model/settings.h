#pragma once

#include <string>

#include "base/time.h"

namespace mailcell {

struct ModelSettings {
  std::string url;  // Empty if there is no language model.
  std::string name;
  Duration time = std::chrono::minutes(3);  // For one message.
  std::int64_t daily_tokens = 5'000'000;
};

}  // namespace mailcell
