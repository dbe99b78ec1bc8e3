#pragma once

#include <string>

namespace mailcell::app {

// Who is running this command, as the kernel knows it and never as a flag or variable claims.
// Under sudo or su it is like "alice (as mailcell)".
std::string CurrentReviewer();

}  // namespace mailcell::app
