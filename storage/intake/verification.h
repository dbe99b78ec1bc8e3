// Whether the site's own border vouches for the From address (RFC 8601, RFC 7489).
#pragma once

#include <string>
#include <vector>

#include "base/mail/address.h"
#include "base/mail/header_block.h"

namespace mailcell::storage::intake {

// True if an Authentication-Results field of one of the `trusted` services has a DMARC pass for
// the domain of `from`, and no field of theirs says anything else about DMARC. A sender can write
// such a field too, so the border must remove those that arrive.
bool IsVerified(const mail::HeaderBlock& header, const mail::Address& from,
                const std::vector<std::string>& trusted);

}  // namespace mailcell::storage::intake
