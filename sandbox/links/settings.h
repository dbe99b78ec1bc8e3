#pragma once

#include <vector>

#include "base/protocol/link_policy.h"
#include "sandbox/links/address_rule.h"

namespace mailcell::sandbox::links {

// [links]. What it adds to the policy tells of the operator's network, and no cell learns it.
struct LinkSettings : LinkPolicy {
  const LinkPolicy& policy() const { return *this; }

  std::vector<IpRange> allow_ranges;  // These may be reached though they are not public.
};

}  // namespace mailcell::sandbox::links
