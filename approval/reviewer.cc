#include "approval/reviewer.h"

#include <unistd.h>

#include "base/accounts.h"
#include "base/files.h"
#include "base/text.h"

namespace mailcell {

std::string CurrentReviewer() {
  constexpr std::int64_t kNoLogin = 4294967295;
  // Set at login, and kept by sudo and su.
  const Result<std::string> file = ReadFile("/proc/self/loginuid");
  const std::int64_t login = file.ok() ? ParseInteger(Trim(*file)).value_or(kNoLogin) : kNoLogin;
  if (login == kNoLogin || login == getuid()) return UserName(getuid());
  return fmt::format("{} (as {})", UserName(static_cast<unsigned>(login)), UserName(getuid()));
}

}  // namespace mailcell
