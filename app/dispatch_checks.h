// What `doctor` finds out about actions, IMAP and the digest, without acting or sending.
#pragma once

#include <string>
#include <vector>

#include "app/config/config.h"

namespace mailcell {

struct DispatchCheck {
  std::string name;
  Result<std::string> outcome;
  bool is_warning = false;
};

std::vector<DispatchCheck> CheckDispatch(const Config& config);

}  // namespace mailcell
