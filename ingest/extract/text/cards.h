#pragma once

#include "ingest/extract/extraction.h"

namespace mailcell::ingest::extract::text {

// A Reader for iCalendar (RFC 5545) and vCard (2.1, and RFC 6350), which share a syntax. It gives a
// labelled line for what a calendar or an address book shows; the other properties are hidden text,
// and embedded files become children.
void ReadCards(const File& file, Extraction& extraction, Attachment& entry);

}  // namespace mailcell::ingest::extract::text
