#include "base/secret.h"

#include <cstdlib>

#include "base/text.h"
#include "base/text_file.h"

namespace mailcell {

Result<std::string> ReadSecret(const std::string& place) {
  std::string path = place;
  if (place.starts_with(kCredentialPrefix)) {
    const char* folder = std::getenv("CREDENTIALS_DIRECTORY");
    if (folder == nullptr) {
      return Fail(Code::kNotFound, "cannot read {}: systemd gave this process no credentials",
                  place);
    }
    path = fmt::format("{}/{}", folder, place.substr(kCredentialPrefix.size()));
  }
  ASSIGN_OR_RETURN(const std::string file, ReadTextFile(path, 16 << 10));
  std::string_view lines = file;
  const std::string_view secret = TakeLine(lines);
  if (Trim(secret).empty()) return Fail(Code::kMalformed, "the first line of {} is empty", path);
  return std::string(secret);
}

}  // namespace mailcell
