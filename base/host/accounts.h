#pragma once

#include <optional>
#include <string>

namespace mailcell::host {

struct Account {
  unsigned uid = 0;
  unsigned gid = 0;
};

std::optional<Account> FindAccount(const std::string& name);
// "uid 1234" for a user who has no name.
std::string UserName(unsigned uid);

// These two ask the system's user database, and are for one thread only.
std::optional<unsigned> FindGroup(const std::string& name);
// False for a user who has no name.
bool IsInGroup(unsigned uid, const std::string& group);

// Whether the mode bits of `path` give `user` all of `access`, a sum of R_OK, W_OK and X_OK.
bool ModeAllows(const std::string& user, const std::string& path, unsigned access);

}  // namespace mailcell::host
