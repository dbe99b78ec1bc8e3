#include "base/text.h"
#include "base/utf8.h"
#include "ingest/extract/office/readers.h"
#include "ingest/extract/ole/binary.h"
#include "ingest/extract/ole/document.h"

namespace mailcell::ingest::extract::office {
namespace {

std::size_t TakeNumber(std::string_view& bytes) { return ole::TakeNumber(bytes, 4); }
std::string_view TakeCounted(std::string_view& bytes) {
  return ole::Take(bytes, TakeNumber(bytes));
}

std::string TakeCountedString(std::string_view& bytes) {
  const std::string_view text = TakeCounted(bytes);
  return Utf8OrWindows1252(text.substr(0, text.find('\0')));
}

}  // namespace

void ReadRtfObject(std::string_view object, const Document& document) {
  constexpr std::size_t kLinked = 1;
  constexpr std::size_t kEmbedded = 2;
  std::string_view rest = object;
  TakeNumber(rest);
  const std::size_t format = TakeNumber(rest);
  const std::string kind = TakeCountedString(rest);
  const std::string topic = TakeCountedString(rest);
  TakeCounted(rest);
  if (format == kLinked) {
    document.AddReference("a linked object", topic);
    return;
  }
  const std::string_view content = TakeCounted(rest);
  if (format != kEmbedded || content.empty()) {
    document.AddChild("object", object);
    return;
  }
  // Word goes by the class identifier of a link, whatever the class is called.
  constexpr std::string_view kLinkClass("\0\3\0\0\0\0\0\0\xC0\0\0\0\0\0\0\x46", 16);
  if (EqualsIgnoreCase(kind, "OLE2Link") || Contains(content, kLinkClass)) {
    document.Report(FindingCode::kExternalReference, "it loads a linked object");
  }
  if (EqualsIgnoreCase(kind, "Package")) {
    ole::ReadPackage(content, document);
  } else {
    // A dot would make the class's version pass for a file name's extension.
    document.AddChild(ReplaceAll(kind, ".", " ") + " object", content);
  }
}

}  // namespace mailcell::ingest::extract::office
