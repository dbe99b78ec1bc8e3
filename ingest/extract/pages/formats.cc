#include "ingest/extract/formats.h"

#include "ingest/extract/media_type.h"
#include "ingest/extract/pages/pdf.h"
#include "ingest/extract/pages/readers.h"

namespace mailcell::ingest::extract::pages {

std::optional<Format> PageFormatOf(std::string_view bytes) {
  if (bytes.starts_with("%PDF-")) return Format{kPdfType, ReadPdf};
  if (const std::string_view type = ImageTypeOf(bytes); !type.empty()) {
    return Format{type, ReadImage};
  }
  return std::nullopt;
}

Status LoadPageReaders() {
  RETURN_IF_ERROR(CheckOcrData());
  return LoadPdfReader();
}

}  // namespace mailcell::ingest::extract::pages
