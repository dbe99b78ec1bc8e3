#pragma once

#include "ingest/extract/extraction.h"

namespace mailcell {

// A Reader for Rich Text Format. Embedded objects become children.
void ReadRtf(const File& file, Extraction& extraction, Attachment& entry);

}  // namespace mailcell
