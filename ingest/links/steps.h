// Which links there are, and which must not be opened. Only this folder includes this.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/protocol/limits.h"
#include "base/protocol/web_url.h"

namespace mailcell::ingest::links {

// The kind of each one-time link, by its WebUrl::text.
using MarkedLinks = std::map<std::string, std::string_view>;

// The links that a message itself gives away as one-time, however opaque their addresses: by
// List-Unsubscribe or by their labels, in attached messages too. `raw` is the mail, or empty, and
// `text` its visible text. It parses HTML, so call it in confinement.
MarkedLinks FindMarkedLinks(std::string_view raw, std::string_view text, const Limits& limits);

// Tells, by their words, the links that do something when they are opened: unsubscribe, confirm,
// reset a password, log in. Each function gives the kind, such as "an unsubscribe link", or "".
std::string_view OneTimeKindOf(const WebUrl& url);
// `label` is a link's text and the sentence that leads up to it. That may be a customer's "please
// confirm", so it takes more than one word.
std::string_view OneTimeKindOfLabel(std::string_view label);

}  // namespace mailcell::ingest::links
