#pragma once

#include "base/result.h"
#include "ingest/extract/extraction.h"

namespace mailcell {

// Fails unless text comes out of a sample.
Status LoadPdfReader();

// A Reader for the text of the pages. Embedded files become children.
void ReadPdf(const File& file, Extraction& extraction, Attachment& entry);

}  // namespace mailcell
