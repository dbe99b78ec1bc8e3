#include "ingest/extract/formats.h"

namespace mailcell {

std::optional<Format> OfficeFormatOf(std::string_view bytes) {
  if (bytes.starts_with("{\\rt")) return Format{"application/rtf"};
  return std::nullopt;
}

}  // namespace mailcell
