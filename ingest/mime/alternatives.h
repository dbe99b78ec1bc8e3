#pragma once

#include <string>
#include <vector>

namespace mailcell::ingest::mime {

// One text for the versions of a multipart/alternative, which come plainest first. It is the first
// that is not blank, followed by any that says something else: the plain version may be a mere
// "view this as HTML", or a decoy for filters.
std::string MergeAlternatives(const std::vector<std::string>& versions);

}  // namespace mailcell::ingest::mime
