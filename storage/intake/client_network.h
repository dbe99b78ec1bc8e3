// Who a flood comes from, in a way that its sender cannot forge.
#pragma once

#include <string>
#include <vector>

namespace mailcell::storage::intake {

// An IPv4 address, or the /64 of an IPv6 one. Empty for the site's own hosts, which relay
// everyone's mail: those on loopback or a private network, and `relays`.
std::string NetworkOf(const std::string& address, const std::vector<std::string>& relays);

}  // namespace mailcell::storage::intake
