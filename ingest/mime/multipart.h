#pragma once

#include <string_view>
#include <vector>

namespace mailcell::ingest::mime {

// The pieces of a multipart body (RFC 2046, 5.1.1). They point into it.
struct Multipart {
  std::vector<std::string_view> parts;    // Each with its header.
  std::vector<std::string_view> outside;  // The preamble, and then any epilogue.
  bool cut_short = false;                 // There were more than `max_parts`.
  bool reopened = false;                  // A part follows the closing delimiter.
};

// Splits one level, so that the caller decides how deep to go.
Multipart SplitMultipart(std::string_view body, std::string_view boundary, std::size_t max_parts);

}  // namespace mailcell::ingest::mime
