// Names, passwords and tokens.
#pragma once

#include <string>
#include <string_view>

#include "base/result.h"

namespace mailcell::approval::web {

// Plain characters only, so that no name can pass for another or for the service.
Status CheckAccountName(std::string_view name);
// Argon2id. Refuses a password that is too short.
Result<std::string> HashPassword(std::string_view password);
bool PasswordMatches(const std::string& hash, std::string_view password);

// 256 random bits, in hexadecimal.
std::string NewToken();
// What a form must carry to show that it came from a page served with this cookie.
std::string CsrfTokenFor(std::string_view cookie);
// Takes a time that does not depend on where they differ.
bool TokensMatch(std::string_view a, std::string_view b);

}  // namespace mailcell::approval::web
