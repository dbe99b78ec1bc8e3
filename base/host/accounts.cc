#include "base/host/accounts.h"

#include <grp.h>
#include <pwd.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>

#include <fmt/core.h>

namespace mailcell::host {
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

bool ModeAllows(const std::string& user, const std::string& path, unsigned access) {
  const std::optional<Account> account = FindAccount(user);
  struct stat file {};
  if (!account || stat(path.c_str(), &file) != 0) return false;
  std::array<gid_t, 256> groups{};
  int count = groups.size();
  if (getgrouplist(user.c_str(), account->gid, groups.data(), &count) < 0) count = groups.size();
  const bool member = std::count(groups.begin(), groups.begin() + count, file.st_gid) > 0;
  const int shift = file.st_uid == account->uid ? 6 : member ? 3 : 0;
  return ((file.st_mode >> shift) & access) == access;
}

}  // namespace mailcell::host
