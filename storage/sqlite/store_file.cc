#include "storage/sqlite/store_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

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
  if (!Exists(folder)) return std::string();
  // The service's user must be able to purge in what root has set aside.
  if (struct stat state{}; geteuid() == 0 && stat(state_dir.c_str(), &state) == 0 &&
                           lchown(folder.c_str(), state.st_uid, state.st_gid) != 0) {
    return SystemError("change the owner of", folder);
  }
  return folder;
}

Result<std::vector<std::string>> ListSetAside(const std::string& state_dir) {
  std::vector<std::string> folders;
  // A host of a shared store need not have one.
  if (access(state_dir.c_str(), F_OK) != 0 && errno == ENOENT) return folders;
  ASSIGN_OR_RETURN(const std::vector<std::string> names, ListDirectory(state_dir));
  for (const std::string& name : names) {
    const std::string folder = fmt::format("{}/{}", state_dir, name);
    if (!(name.starts_with("replaced-") || name.starts_with("moved-")) || !IsDirectory(folder))
      continue;
    const Result<std::vector<std::string>> files = ListDirectory(folder);
    if (!files.ok() || !files->empty()) folders.push_back(folder);
  }
  return folders;
}

}  // namespace mailcell::storage::sqlite
