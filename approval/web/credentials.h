// Names, passwords, tokens, and the brake on guessing.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.h"
#include "base/time.h"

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

// Counts failed logins by name and client, by client, and by name. The first limit is the lowest,
// so that a guesser elsewhere does not easily lock an account's owner out. Any thread may call.
class LoginThrottle {
 public:
  // Counts a failure in advance and returns nothing, or returns how long to wait.
  std::optional<Duration> Admit(const std::string& name, const std::string& client, Timestamp now);
  void Succeeded(const std::string& name, const std::string& client);

 private:
  struct Tally {
    std::int64_t failures = 0;
    Timestamp until;
  };

  std::mutex mutex_;
  // Each entry costs one Argon2 run and soon lapses, which bounds their number.
  std::map<std::string, Tally> tallies_;
};

}  // namespace mailcell::approval::web
