// What makes two deliveries the same mail.
#pragma once

#include <string>
#include <string_view>

#include "base/mail/header_block.h"

namespace mailcell::storage::intake {

struct Fingerprints {
  std::string current;
  std::string old;  // As mail was stored before schema 4. It is too coarse for a gate to go by.
};

// They cover the envelope's sender, the body and the fields that the author wrote, but not those
// that relays and filters add, which differ between tries.
Fingerprints FingerprintsOf(std::string_view sender, const mail::HeaderBlock& header,
                            std::string_view raw);

}  // namespace mailcell::storage::intake
