#include "app/reviewer.h"

#include <unistd.h>

#include <limits>

#include "app/caller/caller.h"
#include "base/files.h"
#include "base/host/accounts.h"
#include "base/text.h"

namespace mailcell::app {

namespace {

// The first number after `key` in a file under /proc.
std::optional<unsigned> NumberIn(const std::string& path, std::string_view key) {
  const Result<std::string> file = ReadFile(path);
  const std::size_t at = file.ok() ? file->find(key) : std::string::npos;
  if (at == std::string::npos) return std::nullopt;
  const std::string_view rest = std::string_view(*file).substr(at + key.size());
  const std::int64_t number = ParseInteger(rest.substr(0, rest.find_first_of("\t\n"))).value_or(-1);
  // An unset login is the largest number.
  if (number < 0 || number >= std::numeric_limits<unsigned>::max()) return std::nullopt;
  return static_cast<unsigned>(number);
}

// The login survives sudo and su. Containers do not set it, and there the person is the owner of
// the shell that we descend from.
std::optional<unsigned> PersonBehindUs() {
  if (const auto login = NumberIn("/proc/self/loginuid", "")) return login;
  for (auto pid = static_cast<unsigned>(getppid()); pid > 1;) {
    const std::string status = fmt::format("/proc/{}/status", pid);
    const std::optional<unsigned> uid = NumberIn(status, "\nUid:\t");
    if (uid != 0 && uid != getuid()) return uid;
    pid = NumberIn(status, "\nPPid:\t").value_or(0);
  }
  return std::nullopt;
}

}  // namespace

storage::Actor CurrentReviewer() {
  if (const auto peer = caller::ServedUser()) return {.person = host::UserName(*peer)};
  const unsigned person = PersonBehindUs().value_or(getuid());
  return {.person = host::UserName(person),
          .as = person == getuid() ? "" : host::UserName(getuid())};
}

}  // namespace mailcell::app
