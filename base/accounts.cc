#include "base/accounts.h"

#include <pwd.h>

#include <array>

#include <fmt/core.h>

namespace mailcell {
namespace {

struct Lookup {
  passwd entry{};
  std::array<char, 16 << 10> strings{};
  passwd* found = nullptr;
};

}  // namespace

std::optional<Account> FindAccount(const std::string& name) {
  Lookup l;
  getpwnam_r(name.c_str(), &l.entry, l.strings.data(), l.strings.size(), &l.found);
  if (l.found == nullptr) return std::nullopt;
  return Account{l.entry.pw_uid, l.entry.pw_gid};
}

std::string UserName(unsigned uid) {
  Lookup l;
  getpwuid_r(uid, &l.entry, l.strings.data(), l.strings.size(), &l.found);
  return l.found != nullptr ? l.entry.pw_name : fmt::format("uid {}", uid);
}

}  // namespace mailcell
