#pragma once

#include "ingest/extract/archive/archive_reader.h"
#include "ingest/extract/extraction.h"

namespace mailcell::ingest::extract::archive {

// Makes children of the members of an archive. A zip may turn out to be a document instead.
void ReadArchive(Packing packing, const File& file, Extraction& extraction, Attachment& entry);

}  // namespace mailcell::ingest::extract::archive
