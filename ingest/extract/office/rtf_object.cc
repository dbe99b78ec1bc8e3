#include "ingest/extract/office/rtf_object.h"

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"

namespace mailcell {
namespace {

// Each of these takes what there is, and so nothing once the bytes have run out.
std::string_view Take(std::string_view& bytes, std::size_t count) {
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(taken.size());
  return taken;
}

std::size_t TakeNumber(std::string_view& bytes) {
  std::size_t number = 0;
  std::size_t shift = 0;
  for (const char c : Take(bytes, 4)) {
    number |= std::size_t{static_cast<unsigned char>(c)} << shift;
    shift += 8;
  }
  return number;
}

std::string_view TakeCounted(std::string_view& bytes) { return Take(bytes, TakeNumber(bytes)); }

std::string TakeString(std::string_view& bytes) {
  const std::string_view text = Take(bytes, bytes.find('\0'));
  Take(bytes, 1);
  return Utf8OrWindows1252(text);
}

std::string TakeCountedString(std::string_view& bytes) {
  std::string_view text = TakeCounted(bytes);
  return TakeString(text);
}

// The Packager wraps any file: a label, the file's path, a temporary path, and the content.
bool ReadPackage(std::string_view package, const Document& document) {
  Take(package, 2);
  const std::string label = TakeString(package);
  const std::string path = TakeString(package);
  Take(package, 4);
  TakeCounted(package);
  const std::string_view content = TakeCounted(package);
  if (content.empty()) return false;
  document.AddChild(path.empty() ? label : path.substr(path.find_last_of("\\/") + 1), content);
  return true;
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
  if (!EqualsIgnoreCase(kind, "Package") || !ReadPackage(content, document)) {
    // A dot would make the class's version pass for a file name's extension.
    document.AddChild(ReplaceAll(kind, ".", " ") + " object", content);
  }
}

}  // namespace mailcell
