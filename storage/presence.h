// Lets `status` and the metrics see a role that runs in another process.
#pragma once

#include <functional>
#include <string>
#include <thread>

#include "storage/store.h"
#include "storage/vitals.h"

namespace mailcell {

// A role that has said nothing for so long counts as gone.
inline constexpr Duration kPresenceTerm = std::chrono::seconds(90);

std::string HostName();

// Announces the role from a thread: at once, and whenever `figures` change or the term requires.
std::jthread KeepPresent(Store& store, std::string role, std::function<Figures()> figures = {});

}  // namespace mailcell
