// `doctor`'s checks of the machine's Postfix or Sendmail.
#pragma once

#include <vector>

#include "app/config/config.h"
#include "app/doctor/check.h"

namespace mailcell::app::mta {

// `longest_wait` is the most that the milter may take at the end of a message.
// `config.milter.socket` must be set.
std::vector<doctor::Check> CheckMta(const Config& config, Duration longest_wait);

}  // namespace mailcell::app::mta
