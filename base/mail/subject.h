#pragma once

#include <string>
#include <string_view>

namespace mailcell::mail {

// A decoded header value as one bounded line with no control characters.
std::string TidyHeaderText(std::string_view decoded);

// The subject of a reply: tidy, with "Re: " in front unless it is there already.
std::string ReplySubject(std::string_view subject);

}  // namespace mailcell::mail
