#include "base/host/secret.h"

#include <cstdlib>

#include "base/files.h"
#include "base/text.h"
#include "base/text_file.h"

namespace mailcell::host {
namespace {

// The unit loads each file NAME of this directory as the credential mailcell_NAME.
constexpr std::string_view kCredentialSource = "/etc/mailcell/credentials";
// What systemd gave the running service. A command of the same user, such as doctor, may read it.
constexpr const char* kServiceCredentials = "/run/credentials/mailcell.service";

Result<std::string> FindCredential(std::string_view name) {
  const char* given = std::getenv("CREDENTIALS_DIRECTORY");
  const std::string_view folder = given != nullptr ? given : kServiceCredentials;
  const std::string source = fmt::format("{}/{}", kCredentialSource, name);
  for (const std::string& path :
       {fmt::format("{}/{}", folder, name), fmt::format("{}/mailcell_{}", folder, name), source}) {
    if (Exists(path)) return path;
  }
  return Fail(
      Code::kNotFound,
      "cannot read {}{}: systemd gave this process no {}; put it in {} and restart the service",
      kCredentialPrefix, name, given != nullptr ? "such credential" : "credentials", source);
}

}  // namespace

Result<std::string> ReadSecret(const std::string& place) {
  std::string path = place;
  if (place.starts_with(kCredentialPrefix)) {
    ASSIGN_OR_RETURN(path, FindCredential(place.substr(kCredentialPrefix.size())));
  }
  ASSIGN_OR_RETURN(const std::string file, ReadTextFile(path, 16 << 10));
  std::string_view lines = file;
  const std::string_view secret = TakeLine(lines);
  if (Trim(secret).empty()) return Fail(Code::kMalformed, "the first line of {} is empty", path);
  return std::string(secret);
}

}  // namespace mailcell::host
