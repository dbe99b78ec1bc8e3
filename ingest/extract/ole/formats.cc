#include "ingest/extract/formats.h"

#include "ingest/extract/unknown.h"

namespace mailcell {

std::optional<Format> OleFormatOf(std::string_view bytes) {
  if (bytes.starts_with("\xD0\xCF\x11\xE0"))
    return Format{"application/x-ole-storage", IdentifyUnknown};
  return std::nullopt;
}

Status LoadOleReaders() { return {}; }

}  // namespace mailcell
