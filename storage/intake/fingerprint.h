// What makes two deliveries the same mail.
#pragma once

#include <string>
#include <string_view>

#include "base/mail/header_block.h"

namespace mailcell::storage::intake {

// Covers the envelope's sender, the body and the fields that the author wrote, but not those that
// relays and filters add, which differ between tries. Its value must never change: it is all that
// keeps erased mail from being imported again.
std::string FingerprintOf(std::string_view sender, const mail::HeaderBlock& header,
                          std::string_view raw);

}  // namespace mailcell::storage::intake
