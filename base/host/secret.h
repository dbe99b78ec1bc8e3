// Keys and passwords stay in files, and are read when they are used.
#pragma once

#include <string>

#include "base/result.h"

namespace mailcell::host {

// In a configuration, "credential:NAME" stands for a file that systemd hands to the service.
inline constexpr std::string_view kCredentialPrefix = "credential:";

// The first line of the file at `place`, which is a path or names a credential.
Result<std::string> ReadSecret(const std::string& place);

}  // namespace mailcell::host
