// What happens while a cell works, on its way to the audit log.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "base/enum_names.h"
#include "base/result.h"

namespace mailcell::host {

// Who vouches for an event: the host saw it, or a cell, which may lie, claims it.
enum class Witness { kHost, kCell };
constexpr auto NamesOf(Witness) { return std::array{"host", "cell"}; }

struct Event {
  std::string name;
  std::map<std::string, std::string> detail;  // Never a secret.
  Witness witness = Witness::kHost;
};

// Records an event before it returns. If it fails, what the event tells of must go no further.
using Journal = std::function<Status(const Event&)>;

// The journal of a command that stores nothing.
inline Status Unrecorded(const Event& /*event*/) { return {}; }

}  // namespace mailcell::host
