#include "base/result.h"

#include <cerrno>
#include <system_error>

namespace mailcell {

Error Error::In(std::string_view context) const {
  return Fail(code, "{}: {}", context, message).For(reason, object);
}

Error SystemError(std::string_view action, std::string_view object) {
  const int cause = errno;
  return Fail(cause == ENOENT ? Code::kNotFound : Code::kFailed, "cannot {}{}{}: {}", action,
              object.empty() ? "" : " ", object, std::generic_category().message(cause));
}

}  // namespace mailcell
