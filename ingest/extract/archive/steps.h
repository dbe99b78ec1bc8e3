// Reading the members of an archive, and what is wrong with them. Only this folder includes this.
#pragma once

#include <string_view>

#include "ingest/extract/archive/archive_reader.h"
#include "ingest/extract/extraction.h"

namespace mailcell::ingest::extract::archive {

// What libarchive does not tell about an archive.
// True if unpacking `member` would write, or point, outside the folder that it is unpacked in.
bool LeavesItsFolder(const ArchiveReader::Member& member);

// True if members of `zip` share their bytes, which lets a small file expand without bound.
bool HasOverlappingMembers(std::string_view zip);

// kEncrypted if the headers or any member of `rar` are, and kFailed if it lacks its last block.
ReadStatus StatusOfRar5(std::string_view rar);

// True if `image` also has a UDF file system, which Windows shows in place of the ISO 9660 one.
bool HasUdf(std::string_view image);

// Makes children of the members of an archive. A zip may turn out to be a document instead.
void ReadArchive(Packing packing, const File& file, Extraction& extraction, Attachment& entry);

}  // namespace mailcell::ingest::extract::archive
