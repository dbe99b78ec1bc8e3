#pragma once

#include "ingest/extract/extraction.h"

namespace mailcell {

// A Reader for archives, whose members become children, and for documents packed as one.
void ReadZip(const File& file, Extraction& extraction, Attachment& entry);

}  // namespace mailcell
