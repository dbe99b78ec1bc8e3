#include "storage/store.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "base/files.h"
#include "storage/database.h"
#include "storage/migrations.h"
#include "storage/steps.h"

namespace mailcell {

Store::Store(std::unique_ptr<Database> database) : database_(std::move(database)) {}
Store::~Store() = default;

Result<std::unique_ptr<Store>> Store::Open(const std::string& state_dir, IfMissing if_missing) {
  const std::string path = Database::PathIn(state_dir);
  if (access(path.c_str(), R_OK | W_OK) != 0) {
    if (errno != ENOENT) {
      return Fail(Code::kFailed, "{}; run this as the user that runs `mailcell serve`",
                  SystemError("open", path).message);
    }
    if (if_missing == IfMissing::kFail) {
      return Fail(Code::kNotFound, "there is no queue in {}; `mailcell serve` makes one",
                  state_dir);
    }
    // Whoever can write the file can approve, so it starts out private. SQLite gives its other
    // files the same mode.
    RETURN_IF_ERROR(MakeDirectories(state_dir, 0700));
    RETURN_IF_ERROR(OpenFile(path, O_WRONLY | O_CREAT, 0600));
  }
  ASSIGN_OR_RETURN(std::unique_ptr<Database> database, Database::Open(state_dir));
  RETURN_IF_ERROR(Migrate(*database, Migrations()));
  RETURN_IF_ERROR(SettleRestored(*database));
  return std::unique_ptr<Store>(new Store(std::move(database)));
}

}  // namespace mailcell
