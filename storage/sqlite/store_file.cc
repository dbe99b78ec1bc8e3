#include "storage/sqlite/store_file.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/crypto.h"
#include "base/files.h"
#include "storage/sqlite/sqlite_database.h"

namespace mailcell::storage::sqlite {
namespace {

Status Sync(const std::string& path) {
  ASSIGN_OR_RETURN(const Fd file, OpenFile(path, O_RDONLY));
  return fsync(file.get()) == 0 ? Status() : SystemError("sync", path);
}

}  // namespace

Status MoveInto(const std::string& from, const std::string& to) {
  RETURN_IF_ERROR(Sync(from));
  if (rename(from.c_str(), to.c_str()) != 0) return SystemError("write", to);
  return Sync(DirectoryOf(to));
}

// Every connection keeps a lock on the file for as long as it is open.
Status CheckUnused(const std::string& path) {
  ASSIGN_OR_RETURN(const Fd file, OpenFile(path, O_RDWR));
  struct flock whole {
    .l_type = F_WRLCK, .l_whence = SEEK_SET
  };
  if (fcntl(file.get(), F_OFD_GETLK, &whole) != 0) return SystemError("test the locks of", path);
  if (whole.l_type == F_UNLCK) return {};
  return Fail(Code::kConflict, "process {} has {} open; stop the service first", whole.l_pid, path);
}

// A log without its database would be played into the next one.
Result<std::string> MoveAside(const std::string& state_dir, std::string_view why) {
  const std::string path = SqliteDatabase::PathIn(state_dir);
  const std::string folder = fmt::format(
      "{}/{}-{}-{}", state_dir, why, FormatTimestamp(Now()).substr(0, 10), NewId().substr(0, 6));
  for (const char* suffix : {"", "-wal", "-shm"}) {
    if (!Exists(path + suffix)) continue;
    RETURN_IF_ERROR(MakeDirectories(folder, 0700));
    RETURN_IF_ERROR(MoveInto(path + suffix, SqliteDatabase::PathIn(folder) + suffix));
  }
  return Exists(folder) ? folder : std::string();
}

}  // namespace mailcell::storage::sqlite
