// Reads the header block: who wrote, whether a person did, and where a reply would go.
#pragma once

#include <optional>
#include <string_view>

#include "base/mail/header_block.h"
#include "base/message.h"
#include "milter/routing.h"

namespace mailcell {

// `sender` is the envelope's, empty for the null sender, and nothing if it is not known.
Heading ReadHeading(const HeaderBlock& header, std::optional<std::string_view> sender,
                    const Mailbox& mailbox, const Router& router);

}  // namespace mailcell
