#pragma once

#include <string_view>

#include "ingest/extract/archive/archive_reader.h"

namespace mailcell::ingest::extract::archive {

// For the documents that are packed as a zip.
class ZipArchive : public ArchiveReader {
 public:
  // `bytes` must outlive this.
  explicit ZipArchive(std::string_view bytes) : ArchiveReader(bytes, Packing::kZip) {}
};

}  // namespace mailcell::ingest::extract::archive
