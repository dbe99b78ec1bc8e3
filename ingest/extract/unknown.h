// Files that no reader takes. The reviewer is still told what they are.
#pragma once

#include "base/result.h"
#include "ingest/extract/extraction.h"

namespace mailcell::ingest::extract {

inline constexpr const char* kTypeDatabasePath = "/usr/lib/file/magic.mgc";

Status LoadTypeDatabase();

// A Reader that only names the type.
void IdentifyUnknown(const File& file, Extraction& extraction, Attachment& entry);

// Marks `entry` as being of a type that is not read.
void MarkUnreadType(Attachment& entry);

}  // namespace mailcell::ingest::extract
