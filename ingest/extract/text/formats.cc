#include "ingest/extract/formats.h"

#include "ingest/extract/media_type.h"
#include "ingest/extract/pages/pdf.h"
#include "ingest/extract/text/html.h"
#include "ingest/extract/text/plain_text.h"
#include "ingest/extract/text/readers.h"
#include "ingest/extract/unknown.h"
#include "ingest/findings/file_checks.h"

namespace mailcell::ingest::extract::text {
namespace {

// A browser takes any text under such a name as a page, however it begins.
bool OpensAsPage(const File& file, std::string_view type) {
  if (type != kPlainType && type != "text/csv" && type != kXmlType) return false;
  const std::string extension = findings::ExtensionOf(file.name);
  return (extension.ends_with("htm") || extension.ends_with("html") || extension == "hta") &&
         file.bytes.find('<') != std::string_view::npos;
}

}  // namespace

Format TextFormatOf(const File& file, const Extraction& extraction) {
  const std::string_view type = SniffType(file.bytes, file.charset);
  if (type == kPdfType) return {type, pages::ReadPdf};  // With something before its header.
  if (type == kHtmlType || OpensAsPage(file, type)) return {kHtmlType, ReadHtmlFile};
  if (type == kSvgType) return {type, ReadSvg};
  if (type == kXmlType) return {type, ReadXml};
  if (type == "text/calendar" || type == "text/vcard") return {type, ReadCards};
  if (type == kMessageType) return {type, extraction.read_message()};
  if (type == kUnknownType) return {type, IdentifyUnknown};
  return {type, type.starts_with("text/") ? ReadTextAttachment : nullptr};
}

}  // namespace mailcell::ingest::extract::text
