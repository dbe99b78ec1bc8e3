#include "base/host/installation.h"

#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

#include "base/files.h"

namespace mailcell::host {

bool IsInstalled() { return Exists(BesideProgram("installed")); }

std::optional<Account> OwnerToDeferTo(const std::string& directory) {
  if (geteuid() != 0 || !IsInstalled()) return std::nullopt;
  // Whoever owns any folder on the way, before or after its links are followed, can redirect it.
  std::error_code ignored;
  const std::string given = AbsolutePath(directory);
  for (std::string path : {std::filesystem::weakly_canonical(given, ignored).string(), given}) {
    for (; path.size() > 1; path = DirectoryOf(path)) {
      if (struct stat found{}; lstat(path.c_str(), &found) == 0 && found.st_uid != 0)
        return Account{found.st_uid, found.st_gid};
    }
  }
  return std::nullopt;
}

}  // namespace mailcell::host
