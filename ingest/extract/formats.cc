#include "ingest/extract/formats.h"

#include "ingest/extract/charset.h"
#include "ingest/extract/unknown.h"

namespace mailcell {

Format FormatOf(const File& file, const Extraction& extraction) {
  for (const auto family : {PageFormatOf, ArchiveFormatOf, OleFormatOf, OfficeFormatOf}) {
    if (const std::optional<Format> format = family(file.bytes)) return *format;
  }
  return TextFormatOf(file, extraction);
}

Status LoadReaders() {
  for (const auto load :
       {LoadCharsets, LoadTypeDatabase, LoadArchiveReaders, LoadOleReaders, LoadPageReaders}) {
    RETURN_IF_ERROR(load());
  }
  return {};
}

}  // namespace mailcell
