// What intake works out about a mail. Only this folder includes this.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/mail/address.h"
#include "base/mail/header_block.h"

namespace mailcell::storage::intake {

// Who a flood comes from, in a way that its sender cannot forge.
// An IPv4 address, or the /64 of an IPv6 one. Empty for the site's own hosts, which relay
// everyone's mail: those on loopback or a private network, and `relays`.
std::string NetworkOf(const std::string& address, const std::vector<std::string>& relays);

// What makes two deliveries the same mail.
// Covers the envelope's sender, the body and the fields that the author wrote, but not those that
// relays and filters add, which differ between tries. Its value must never change: it is all that
// keeps erased mail from being imported again.
std::string FingerprintOf(std::string_view sender, const mail::HeaderBlock& header,
                          std::string_view raw);

// Whether there is one From field, short and so plainly written that every filter finds the same
// address in it, and each signature is well formed. A filter that cannot read one of those passes
// the mail on unjudged, forged results and all.
bool IsPlainToFilters(const mail::HeaderBlock& header);

// Whether the site's own border vouches for the From address (RFC 8601, RFC 7489).
// True if an Authentication-Results field of one of the `trusted` services has a DMARC pass for
// the domain of `from`, and no field of theirs says anything else about DMARC. A sender can write
// such a field too, so the border must remove those that arrive. False wherever the header shows
// that it may have failed to.
bool IsVerified(const mail::HeaderBlock& header, const mail::Address& from,
                const std::vector<std::string>& trusted);

}  // namespace mailcell::storage::intake
