#pragma once

#include "base/protocol/report.h"
#include "ingest/extract/extraction.h"

namespace mailcell::ingest::findings {

// Adds to `extraction` the findings that show in the names, statuses and texts of `report`, whose
// own findings are yet to be taken from there. What invisible characters spell is moved to the
// hidden text.
void InspectReport(Report& report, Extraction& extraction);
// The same for one entry, a member of `parent`.
void InspectAttachment(Attachment& entry, const File& parent, Extraction& extraction);

}  // namespace mailcell::ingest::findings
