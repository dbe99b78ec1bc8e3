// A reviewer's end of the socket.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/result.h"

namespace mailcell::app::caller {

// The reviewers' socket, if there is to be one and the queue is closed to this user.
std::optional<std::string> SocketToUse(const std::string& config_flag);

// Has the service run the command line `words`, does its errands, and returns its exit status.
// `paths` are the files and folders among the words.
Result<int> RunInService(const std::string& socket, const std::vector<std::string>& words,
                         std::set<std::string> paths);

}  // namespace mailcell::app::caller
