// Wake-ups between the processes of one host: a writer closes a file that inotify watches.
#pragma once

#include <string>

#include "base/fd.h"
#include "storage/queue/records.h"

namespace mailcell::storage::sqlite {

Result<Fd> WatchForWork(const std::string& state_dir, Work work);
// Cannot fail: a wake-up that is lost costs only the wait for the next slow poll.
void WakeWatchers(const std::string& state_dir, Work work);

}  // namespace mailcell::storage::sqlite
