#pragma once

#include "ingest/extract/extraction.h"

namespace mailcell {

// A Reader for Excel workbooks: each sheet's name, then a line for each row with tabs between
// cells. Values are as stored, so a date is its serial number. Hidden sheets, hidden rows and
// comments are hidden text.
void ReadXlsx(const File& file, Extraction& extraction, Attachment& entry);

}  // namespace mailcell
