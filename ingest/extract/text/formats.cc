#include "ingest/extract/formats.h"

#include "ingest/extract/media_type.h"
#include "ingest/extract/pages/pdf.h"
#include "ingest/extract/text/html.h"
#include "ingest/extract/text/plain_text.h"
#include "ingest/extract/unknown.h"

namespace mailcell {

Format TextFormatOf(const File& file, const Extraction& extraction) {
  const std::string_view type = SniffType(file.bytes, file.charset);
  if (type == kPdfType) return {type, ReadPdf};  // With something before its header.
  if (type == kHtmlType) return {type, ReadHtmlFile};
  if (type == kMessageType) return {type, extraction.read_message()};
  if (type == kUnknownType) return {type, IdentifyUnknown};
  return {type, type.starts_with("text/") ? ReadPlainText : nullptr};
}

}  // namespace mailcell
