// The addresses of names, and of this host.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/result.h"
#include "sandbox/links/address_rule.h"

namespace mailcell::sandbox::links {

using Addresses = Result<std::vector<IpAddress>>;
// May block for as long as a name server, which the sender may run, likes.
using Resolver = std::function<Addresses(const std::string& name)>;

Addresses ResolveName(const std::string& name);
// Those of every interface.
Addresses OwnAddresses();

// Runs `resolver` and then `done` on a thread that nobody waits for, since getaddrinfo cannot be
// cancelled. Fails, and calls neither, if too many such threads are still at work.
Status ResolveDetached(Resolver resolver, std::string name, std::function<void(Addresses)> done);

}  // namespace mailcell::sandbox::links
