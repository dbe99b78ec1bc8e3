// What a file's name and first bytes give away. Nothing is parsed, so it is safe outside
// confinement.
#pragma once

#include <string>
#include <string_view>

#include "base/protocol/report.h"
#include "ingest/extract/extraction.h"

namespace mailcell::ingest::findings {

// The one that Windows goes by, in lower case and without its dot.
std::string ExtensionOf(std::string_view name);

// Adds `deceptive_filename`, and `executable` for what Windows runs by its name.
void InspectName(std::string_view name, std::string_view type, std::string_view where,
                 Extraction& extraction);

// Those, and `executable` by content and `type_mismatch`, once `file` has been read into `entry`.
void InspectFile(const File& file, const Attachment& entry, Extraction& extraction);

}  // namespace mailcell::ingest::findings
