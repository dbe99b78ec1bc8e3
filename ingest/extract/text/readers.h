// The readers of cards, calendars and XML. Only this folder includes this.
#pragma once

#include "ingest/extract/extraction.h"

namespace mailcell::ingest::extract::text {

// A Reader for iCalendar (RFC 5545) and vCard (2.1, and RFC 6350), which share a syntax. It gives a
// labelled line for what a calendar or an address book shows; the other properties are hidden text,
// and embedded files become children.
void ReadCards(const File& file, Extraction& extraction, Attachment& entry);

// XML, with no entity expanded and nothing fetched.
// A Reader that gives a labelled line for each value. An e-invoice (UBL, or CII as in ZUGFeRD,
// Factur-X and XRechnung) begins with a summary, and the files in it become children.
void ReadXml(const File& file, Extraction& extraction, Attachment& entry);

// A Reader for a drawing's text, links and embedded pictures. With scripts it is not read in full.
void ReadSvg(const File& file, Extraction& extraction, Attachment& entry);

}  // namespace mailcell::ingest::extract::text
