// What `mailcell selftest` tries. Each check also shows that the same thing works where it is
// allowed, so that it cannot pass merely because nothing ran.
#pragma once

#include <span>
#include <string>

#include "app/selftest/stage.h"

namespace mailcell::app::selftest {

struct Observation {
  bool held = false;
  std::string seen;
};

struct GuaranteeCheck {
  const char* name;
  const char* guarantee;
  const char* attempt;
  // An error means that the attempt could not be made.
  Result<Observation> (*run)(SelftestStage& stage);
};

std::span<const GuaranteeCheck> GuaranteeChecks();

}  // namespace mailcell::app::selftest
