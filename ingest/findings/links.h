#pragma once

#include <string_view>

#include "ingest/extract/extraction.h"

namespace mailcell::ingest::findings {

// Adds `deceptive_link` if `url` is not what it seems, or not the site that its text names. `shown`
// may be empty. The redirects of newsletters and of mail filters pass.
void InspectLink(std::string_view url, std::string_view shown, std::string_view where,
                 Extraction& extraction);

}  // namespace mailcell::ingest::findings
