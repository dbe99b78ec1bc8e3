#include "base/host/accounts.h"

#include <grp.h>
#include <pwd.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/core.h>

namespace mailcell::host {
namespace {

struct Lookup {
  passwd entry{};
  std::array<char, 16 << 10> strings{};
  passwd* found = nullptr;
};

bool HasGroup(const char* user, gid_t primary, gid_t wanted) {
  std::vector<gid_t> groups;
  int count = 64;
  do {
    groups.resize(static_cast<std::size_t>(count));
  } while (getgrouplist(user, primary, groups.data(), &count) < 0 && count > std::ssize(groups));
  return std::count(groups.begin(), groups.begin() + count, wanted) > 0;
}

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

std::optional<unsigned> FindGroup(const std::string& name) {
  const group* found = getgrnam(name.c_str());
  return found != nullptr ? std::optional(found->gr_gid) : std::nullopt;
}

bool IsInGroup(unsigned uid, const std::string& group) {
  const std::optional<unsigned> gid = FindGroup(group);
  Lookup l;
  getpwuid_r(uid, &l.entry, l.strings.data(), l.strings.size(), &l.found);
  return gid && l.found != nullptr && HasGroup(l.entry.pw_name, l.entry.pw_gid, *gid);
}

bool ModeAllows(const std::string& user, const std::string& path, unsigned access) {
  const std::optional<Account> account = FindAccount(user);
  struct stat file {};
  if (!account || stat(path.c_str(), &file) != 0) return false;
  const bool member = HasGroup(user.c_str(), account->gid, file.st_gid);
  const int shift = file.st_uid == account->uid ? 6 : member ? 3 : 0;
  return ((file.st_mode >> shift) & access) == access;
}

}  // namespace mailcell::host
