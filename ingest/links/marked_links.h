#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/protocol/limits.h"

namespace mailcell::ingest::links {

// The kind of each one-time link, by its WebUrl::text.
using MarkedLinks = std::map<std::string, std::string_view>;

// The links that a message itself gives away as one-time, however opaque their addresses: by
// List-Unsubscribe or by their labels, in attached messages too. `raw` is the mail, or empty, and
// `text` its visible text. It parses HTML, so call it in confinement.
MarkedLinks FindMarkedLinks(std::string_view raw, std::string_view text, const Limits& limits);

}  // namespace mailcell::ingest::links
