#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "storage/lookup/settings.h"

namespace mailcell::storage::lookup {

// For `doctor`: a line for each look-up that is sound, and an error for each fault.
std::vector<Result<std::string>> CheckLookups(const LookupSettings& settings);

}  // namespace mailcell::storage::lookup
