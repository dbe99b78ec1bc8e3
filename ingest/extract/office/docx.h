#pragma once

#include "ingest/extract/extraction.h"

namespace mailcell {

// A Reader for Word documents. Comments, deletions and hidden runs are hidden text.
void ReadDocx(const File& file, Extraction& extraction, Attachment& entry);

}  // namespace mailcell
