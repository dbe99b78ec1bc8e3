#pragma once

#include <optional>
#include <string>

namespace mailcell {

struct Account {
  unsigned uid = 0;
  unsigned gid = 0;
};

std::optional<Account> FindAccount(const std::string& name);
// "uid 1234" for a user who has no name.
std::string UserName(unsigned uid);

}  // namespace mailcell
