#include "ingest/extract/unknown.h"

#include <magic.h>

#include "ingest/extract/media_type.h"

namespace mailcell::ingest::extract {
namespace {

// Null if it cannot be loaded. It lasts as long as the process, for every child to share.
magic_t TypeDatabase() {
  static magic_set* const database = []() -> magic_t {
    magic_t opened = magic_open(MAGIC_MIME_TYPE | MAGIC_NO_CHECK_COMPRESS | MAGIC_NO_CHECK_TEXT);
    if (opened == nullptr || magic_load(opened, kTypeDatabasePath) == 0) return opened;
    magic_close(opened);
    return nullptr;
  }();
  return database;
}

}  // namespace

Status LoadTypeDatabase() {
  if (TypeDatabase() != nullptr) return {};
  return Fail(Code::kFailed, "cannot load libmagic's database; install libmagic-mgc");
}

void IdentifyUnknown(const File& file, Extraction& /*extraction*/, Attachment& entry) {
  if (magic_t database = TypeDatabase()) {
    const char* type = magic_buffer(database, file.bytes.data(), file.bytes.size());
    if (type != nullptr) entry.type = type;
  }
  MarkUnreadType(entry);
}

void MarkUnreadType(Attachment& entry) {
  if (entry.type == kPgpMessageType) {
    MarkUnread(entry, ReadStatus::kEncrypted, "it is encrypted with OpenPGP");
  } else if (entry.type == kUnknownType) {
    MarkUnread(entry, ReadStatus::kUnsupported, "the type of this file is not known");
  } else {
    MarkUnread(entry, ReadStatus::kUnsupported, fmt::format("{} is not read", entry.type));
  }
}

}  // namespace mailcell::ingest::extract
