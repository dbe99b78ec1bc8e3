#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mailcell::ingest::mime {

// The Message-IDs of mailcell's replies that `texts` name, unless they tell only of a delay or of
// a delivery (RFC 3464, 2.3.3). The host heeds them only if the header shows a bounce.
std::vector<std::string> BouncedReplies(const std::vector<std::string_view>& texts);

}  // namespace mailcell::ingest::mime
