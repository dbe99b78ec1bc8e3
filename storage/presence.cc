#include "storage/presence.h"

#include <unistd.h>

#include <climits>

#include "base/chore.h"

namespace mailcell {

std::string HostName() {
  std::array<char, HOST_NAME_MAX + 1> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

std::jthread KeepPresent(Store& store, std::string role, std::function<Figures()> figures) {
  // Each announcement is a synced write, so an idle role makes few.
  constexpr Duration kLookEvery = std::chrono::seconds(2);
  auto announce = [&store, figures = std::move(figures),
                   told =
                       RolePresence{.role = std::move(role), .host = HostName(), .pid = getpid()},
                   due = Deadline()](const std::stop_token&) mutable -> Status {
    const Figures now = figures ? figures() : Figures();
    if (now == told.figures && std::chrono::steady_clock::now() < due) return {};
    told.figures = now;
    due = Deadline();
    RETURN_IF_ERROR(store.Announce(told));
    due = DeadlineAfter(kPresenceTerm / 3);
    return {};
  };
  return Repeat("presence", kLookEvery, std::move(announce));
}

}  // namespace mailcell
