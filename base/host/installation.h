// Whether this program was installed or runs where it was built. Either way its helpers lie beside
// it, since bin/mailcell is a link into libexec/mailcell.
#pragma once

#include <optional>
#include <string>

#include "base/host/accounts.h"

namespace mailcell::host {

// These agree with packaging/systemd/ and packaging/debian/.
inline constexpr const char* kServiceUser = "mailcell";
inline constexpr const char* kSystemStateDirectory = "/var/lib/mailcell";
inline constexpr const char* kSystemCacheDirectory = "/var/cache/mailcell";

bool IsInstalled();
// The owner of `directory`, if that is not root and an installed mailcell is run by root. Root then
// leaves the writing there to the owner, who could otherwise steer it with links.
std::optional<Account> OwnerToDeferTo(const std::string& directory);

}  // namespace mailcell::host
