#include "ingest/extract/formats.h"

#include "ingest/extract/archive/zip.h"
#include "ingest/extract/archive/zip_archive.h"
#include "ingest/extract/media_type.h"

namespace mailcell {

std::optional<Format> ArchiveFormatOf(std::string_view bytes) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("PK\x05\x06"))
    return Format{kZipType, ReadZip};
  return std::nullopt;
}

Status LoadArchiveReaders() { return ZipArchive::LoadLocale(); }

}  // namespace mailcell
