#include "ingest/extract/office/packed_document.h"

#include <set>

#include "base/text.h"
#include "ingest/extract/archive/zip_archive.h"
#include "ingest/extract/office/odf.h"
#include "ingest/extract/office/ooxml.h"

namespace mailcell::ingest::extract::office {

bool ReadPackedDocument(const File& file, Extraction& extraction, Attachment& entry) {
  std::set<std::string, std::less<>> names;
  archive::ZipArchive archive(file.bytes);
  for (std::size_t count = 0; count < kMaxPackageParts; ++count) {
    const std::optional<archive::ZipArchive::Member> member = archive.Next();
    if (!member) break;
    names.insert(ReplaceAll(ToLower(member->name), "\\", "/"));
  }
  const bool is_ooxml = names.contains("[content_types].xml") && names.contains("_rels/.rels");
  const bool is_odf = (names.contains("meta-inf/manifest.xml") || names.contains("mimetype")) &&
                      (names.contains("content.xml") || names.contains("encrypted-package"));
  if (!is_ooxml && !is_odf) return false;

  OfficePackage package({file, extraction, entry});
  package.Unzip();
  if (is_ooxml && is_odf) MarkUnread(entry, ReadStatus::kFailed, "it is two documents at once");
  (is_ooxml ? ReadOoxml : ReadOdf)(package);
  return true;
}

}  // namespace mailcell::ingest::extract::office
