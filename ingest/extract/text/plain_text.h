#pragma once

#include <string_view>

#include "ingest/extract/extraction.h"

namespace mailcell {

// A Reader for text that has no markup to remove.
void ReadPlainText(const File& file, Extraction& extraction, Attachment& entry);

// Adds the web addresses that a mail program would make clickable in `text`.
void AddLinksInText(std::string_view text, Extraction& extraction);

}  // namespace mailcell
