#include "ingest/extract/archive/zip.h"

#include "base/text.h"
#include "ingest/extract/archive/zip_archive.h"
#include "ingest/extract/media_type.h"
#include "ingest/extract/office/packed_document.h"
#include "ingest/extract/read_file.h"

namespace mailcell {
namespace {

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
  if (!ReadPackedDocument(file, extraction, entry)) ReadMembers(file, extraction, entry);
}

}  // namespace mailcell
