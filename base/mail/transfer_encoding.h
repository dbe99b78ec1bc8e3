// Base64 and quoted-printable (RFC 2045, 6.7 and 6.8), as headers and our own replies need them.
#pragma once

#include <string>
#include <string_view>

namespace mailcell::mail {

// On one line.
std::string EncodeBase64(std::string_view bytes);
// Passes over characters outside the alphabet, and carries on after padding.
std::string DecodeBase64(std::string_view text);

// Takes text with LF line ends, and gives lines of at most 76 characters that end in CRLF.
std::string EncodeQuotedPrintable(std::string_view text);
// Replaces `escape` followed by two hexadecimal digits with that byte, and keeps all else.
std::string DecodeHexEscapes(std::string_view text, char escape);

}  // namespace mailcell::mail
