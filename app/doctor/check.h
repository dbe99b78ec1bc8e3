// One line of `doctor`'s report.
#pragma once

#include <array>
#include <string>

namespace mailcell::app::doctor {

enum class Health { kOk, kWarn, kFail };
constexpr auto NamesOf(Health) { return std::array{"ok", "warn", "fail"}; }

struct Check {
  Health health = Health::kOk;
  std::string name;
  std::string detail;
  std::string fix;  // Indented lines, commands where possible. Empty only if all is well.
};

}  // namespace mailcell::app::doctor
