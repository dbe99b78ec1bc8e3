// The role `review`: the socket through which terminal reviewers, who cannot open the queue or any
// secret, have their commands run. Each connection gets a process of its own, which shares nothing
// with the reviewer but that connection.
#pragma once

#include <functional>

#include "app/config/config.h"

namespace mailcell::app::caller {

// Where that process finds its connection. It has the configuration as a role does.
inline constexpr int kConnectionFd = 3;

// Returns only if it cannot go on.
Status RunReviewSocket(const Config& config, const std::function<void()>& on_ready);

}  // namespace mailcell::app::caller
