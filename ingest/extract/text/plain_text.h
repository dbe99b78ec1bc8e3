// Plain text, and what the readers of all text formats share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ingest/extract/extraction.h"

namespace mailcell::ingest::extract::text {

// A Reader for text that has no markup to remove.
void ReadPlainText(const File& file, Extraction& extraction, Attachment& entry);
// The same for a file, which a spreadsheet program may be asked to open.
void ReadTextAttachment(const File& file, Extraction& extraction, Attachment& entry);

// The web addresses that a mail program would make clickable in `text`.
std::vector<std::string> LinksInText(std::string_view text);
void AddLinksInText(std::string_view text, Extraction& extraction);

// The sender's charset, unless the bytes are plainly UTF-16.
std::string LabelOf(const File& file);

// Reads `bytes`, which were encoded in the text of `file`, as a child of `entry`.
void AddEmbeddedFile(std::string_view name, std::string_view bytes, const File& file,
                     Extraction& extraction, Attachment& entry);

}  // namespace mailcell::ingest::extract::text
