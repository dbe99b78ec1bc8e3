#pragma once

#include "ingest/extract/extraction.h"

namespace mailcell::ingest::extract::office {

// Reads a zip that is really a document. Returns false, having done nothing, for any other zip.
bool ReadPackedDocument(const File& file, Extraction& extraction, Attachment& entry);

}  // namespace mailcell::ingest::extract::office
