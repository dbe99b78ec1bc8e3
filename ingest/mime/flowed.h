#pragma once

#include <string>
#include <string_view>

namespace mailcell::ingest::mime {

// Joins the lines that the sender's program wrapped (RFC 3676, 4).
std::string Unflow(std::string_view text, bool delete_space);

}  // namespace mailcell::ingest::mime
