#pragma once

#include <string>
#include <string_view>

namespace mailcell::ingest::agent {

// The one or two sentences of `request` that best tell what happened and what is wanted, as
// written, on one line of at most about 300 bytes.
std::string Summarise(std::string_view request);

}  // namespace mailcell::ingest::agent
