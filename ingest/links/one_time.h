// Tells, by their words, the links that do something when they are opened: unsubscribe, confirm,
// reset a password, log in. Each function gives the kind, such as "an unsubscribe link", or "".
#pragma once

#include <string_view>

#include "base/protocol/web_url.h"

namespace mailcell::ingest::links {

std::string_view OneTimeKindOf(const WebUrl& url);
// `label` is a link's text and the sentence that leads up to it. That may be a customer's "please
// confirm", so it takes more than one word.
std::string_view OneTimeKindOfLabel(std::string_view label);

}  // namespace mailcell::ingest::links
