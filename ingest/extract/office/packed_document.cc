#include "ingest/extract/office/packed_document.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/text.h"
#include "ingest/extract/archive/zip_archive.h"
#include "ingest/extract/media_type.h"
#include "ingest/extract/office/docx.h"
#include "ingest/extract/office/xlsx.h"
#include "ingest/extract/unknown.h"

namespace mailcell {
namespace {

struct PackedFormat {
  std::string_view manifest;
  std::string_view main_part;
  std::string_view type;
  Reader reader;  // Null if we do not read it.
};

constexpr std::string_view kOfficeManifest = "[content_types].xml";
constexpr auto kPackedFormats = std::to_array<PackedFormat>({
    {kOfficeManifest, "word/document.xml",
     "application/vnd.openxmlformats-officedocument.wordprocessingml.document", ReadDocx},
    // Word for the web names it so.
    {kOfficeManifest, "word/document2.xml",
     "application/vnd.openxmlformats-officedocument.wordprocessingml.document", ReadDocx},
    {kOfficeManifest, "xl/workbook.xml",
     "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", ReadXlsx},
    {kOfficeManifest, "ppt/presentation.xml",
     "application/vnd.openxmlformats-officedocument.presentationml.presentation", nullptr},
    {kOfficeManifest, "_rels/.rels", "application/vnd.openxmlformats-package", nullptr},
    {"meta-inf/manifest.xml", "content.xml", kUnknownType, IdentifyUnknown},
});

const PackedFormat* PackedFormatOf(std::string_view bytes) {
  constexpr std::size_t kMaxNames = 10'000;
  std::set<std::string, std::less<>> names;
  ZipArchive archive(bytes);
  for (std::size_t count = 0; count < kMaxNames; ++count) {
    const std::optional<ZipArchive::Member> member = archive.Next();
    if (!member) break;
    names.insert(ToLower(member->name));
  }
  const auto* format = std::ranges::find_if(kPackedFormats, [&](const PackedFormat& known) {
    return names.contains(known.manifest) && names.contains(known.main_part);
  });
  return format == kPackedFormats.end() ? nullptr : format;
}

}  // namespace

bool ReadPackedDocument(const File& file, Extraction& extraction, Attachment& entry) {
  const PackedFormat* format = PackedFormatOf(file.bytes);
  if (format == nullptr) return false;
  entry.type = format->type;
  if (format->reader == nullptr) {
    MarkUnreadType(entry);
  } else {
    format->reader(file, extraction, entry);
  }
  return true;
}

}  // namespace mailcell
