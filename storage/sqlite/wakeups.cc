#include "storage/sqlite/wakeups.h"

#include <fcntl.h>
#include <sys/inotify.h>

namespace mailcell::storage::sqlite {
namespace {

std::string BellFor(const std::string& state_dir, Work work) {
  return fmt::format("{}/{}.wake", state_dir, Name(work));
}

}  // namespace

Result<Fd> WatchForWork(const std::string& state_dir, Work work) {
  const std::string bell = BellFor(state_dir, work);
  RETURN_IF_ERROR(OpenFile(bell, O_RDONLY | O_CREAT | O_NOFOLLOW, 0660));
  Fd watch(inotify_init1(IN_CLOEXEC | IN_NONBLOCK));
  if (!watch.valid() || inotify_add_watch(watch.get(), bell.c_str(), IN_CLOSE_WRITE) < 0) {
    return SystemError("watch", bell);
  }
  return watch;
}

void WakeWatchers(const std::string& state_dir, Work work) {
  static_cast<void>(OpenFile(BellFor(state_dir, work), O_WRONLY | O_NOFOLLOW | O_NONBLOCK));
}

}  // namespace mailcell::storage::sqlite
