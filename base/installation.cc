#include "base/installation.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"

namespace mailcell {

bool IsInstalled() { return Exists(BesideProgram("installed")); }

std::optional<Account> OwnerToDeferTo(const std::string& directory) {
  if (geteuid() != 0 || !IsInstalled()) return std::nullopt;
  struct stat found {};
  std::string path = AbsolutePath(directory);
  while (lstat(path.c_str(), &found) != 0 && path != "/") path = DirectoryOf(path);
  if (found.st_uid == 0) return std::nullopt;
  return Account{found.st_uid, found.st_gid};
}

}  // namespace mailcell
