// Tells the common types of file apart by their content. It parses nothing, so it is safe outside
// confinement.
#pragma once

#include <string_view>

namespace mailcell::ingest::extract {

inline constexpr std::string_view kHtmlType = "text/html";
inline constexpr std::string_view kMessageType = "message/rfc822";
inline constexpr std::string_view kPdfType = "application/pdf";
inline constexpr std::string_view kPgpMessageType = "application/pgp-encrypted";
inline constexpr std::string_view kPlainType = "text/plain";
inline constexpr std::string_view kSvgType = "image/svg+xml";
inline constexpr std::string_view kUnknownType = "application/octet-stream";
inline constexpr std::string_view kXmlType = "text/xml";
inline constexpr std::string_view kZipType = "application/zip";

// A type under text/ is one that holds nothing but its text. `charset` is the sender's label,
// without which UTF-16 that has no byte order mark looks binary.
std::string_view SniffType(std::string_view bytes, std::string_view charset = {});

// The label for UTF-16 or UTF-32 that has a byte order mark, or UTF-16 that begins in Latin
// letters. Empty for all else.
std::string_view WideCharsetOf(std::string_view bytes);

}  // namespace mailcell::ingest::extract
