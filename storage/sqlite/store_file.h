// Moving a store's file so that no crash loses it. Only storage/ includes this.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace mailcell::storage::sqlite {

Status MoveInto(const std::string& from, const std::string& to);
// kConflict if a process has the database at `path` open.
Status CheckUnused(const std::string& path);
// Returns the new folder, whose name begins with `why`. Empty if there was no store.
Result<std::string> MoveAside(const std::string& state_dir, std::string_view why);
// The folders in which MoveAside has put a store that was "replaced" or "moved".
Result<std::vector<std::string>> ListSetAside(const std::string& state_dir);

}  // namespace mailcell::storage::sqlite
