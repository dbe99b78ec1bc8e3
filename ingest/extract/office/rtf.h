#pragma once

#include "ingest/extract/extraction.h"

namespace mailcell::ingest::extract::office {

// A Reader for Rich Text Format. Embedded objects become children.
void ReadRtf(const File& file, Extraction& extraction, Attachment& entry);

}  // namespace mailcell::ingest::extract::office
