// XML, with no entity expanded and nothing fetched.
#pragma once

#include "ingest/extract/extraction.h"

namespace mailcell::ingest::extract::text {

// A Reader that gives a labelled line for each value. An e-invoice (UBL, or CII as in ZUGFeRD,
// Factur-X and XRechnung) begins with a summary, and the files in it become children.
void ReadXml(const File& file, Extraction& extraction, Attachment& entry);

// A Reader for a drawing's text, links and embedded pictures. With scripts it is not read in full.
void ReadSvg(const File& file, Extraction& extraction, Attachment& entry);

}  // namespace mailcell::ingest::extract::text
