#include "ingest/extract/formats.h"

#include "ingest/extract/office/rtf.h"

namespace mailcell {

std::optional<Format> OfficeFormatOf(std::string_view bytes) {
  if (bytes.starts_with("{\\rt")) return Format{"application/rtf", ReadRtf};
  return std::nullopt;
}

}  // namespace mailcell
