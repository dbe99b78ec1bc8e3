#include "ingest/extract/zip.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/text.h"
#include "ingest/extract/docx.h"
#include "ingest/extract/media_type.h"
#include "ingest/extract/read_file.h"
#include "ingest/extract/unknown.h"
#include "ingest/extract/xlsx.h"
#include "ingest/extract/zip_archive.h"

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

void ReadMembers(const File& file, Extraction& extraction, Attachment& entry) {
  ZipArchive archive(file.bytes);
  while (const std::optional<ZipArchive::Member> member = archive.Next()) {
    if (!extraction.TakePart()) {
      MarkUnread(entry, ReadStatus::kLimit, extraction.TooManyParts());
      return;
    }
    Attachment unread{.filename = member->name,
                      .type = std::string(kUnknownType),
                      .size = member->size.value_or(0),
                      .status = ReadStatus::kRead};
    if (const std::optional<std::string> bytes = archive.Expand(*member, extraction, unread)) {
      entry.children.push_back(ReadAttachment(file.Member(member->name, *bytes), extraction));
    } else {
      MarkUnread(entry, unread.status, fmt::format("{}: {}", member->name, unread.detail));
      entry.children.push_back(std::move(unread));
    }
  }
  if (!archive.status().ok()) {
    MarkUnread(entry, ReadStatus::kFailed, archive.status().error().message);
  }
}

}  // namespace

void ReadZip(const File& file, Extraction& extraction, Attachment& entry) {
  const PackedFormat* format = PackedFormatOf(file.bytes);
  if (format == nullptr) {
    ReadMembers(file, extraction, entry);
    return;
  }
  entry.type = format->type;
  if (format->reader == nullptr) {
    MarkUnreadType(entry);
  } else {
    format->reader(file, extraction, entry);
  }
}

}  // namespace mailcell
