#include "ingest/extract/archive/zip_archive.h"

#include <archive.h>
#include <archive_entry.h>

#include <array>
#include <clocale>

#include "base/utf8.h"
#include "ingest/extract/charset.h"

namespace mailcell {
namespace {

locale_t Utf8Locale() {
  static const locale_t locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  return locale;
}

std::string NameOf(archive_entry* header) {
  const char* name = archive_entry_pathname(header);
  if (name == nullptr) return {};
  // Windows writes names in its DOS code page, and 850 is the western one.
  return IsValidUtf8(name) ? name : DecodeCharset("ibm850", name);
}

}  // namespace

Status ZipArchive::LoadLocale() {
  if (Utf8Locale() == nullptr) return SystemError("load the locale", "C.UTF-8");
  return {};
}

ZipArchive::ZipArchive(std::string_view bytes) : archive_(archive_read_new(), archive_read_free) {
  // Only confined children open archives, so the locale need not be put back.
  uselocale(Utf8Locale());
  archive_read_support_format_zip(archive_.get());
  // Otherwise members under __MACOSX/ could be folded into others as metadata.
  archive_read_set_format_option(archive_.get(), "zip", "mac-ext", nullptr);
  if (archive_read_open_memory(archive_.get(), bytes.data(), bytes.size()) != ARCHIVE_OK) {
    status_ = Error{Code::kMalformed, Fault()};
  }
}

std::optional<ZipArchive::Member> ZipArchive::Next() {
  while (status_.ok()) {
    archive_entry* header = nullptr;
    const int outcome = archive_read_next_header(archive_.get(), &header);
    if (outcome == ARCHIVE_EOF) break;
    if (outcome != ARCHIVE_OK && outcome != ARCHIVE_WARN) {
      status_ = Error{Code::kMalformed, Fault()};
      break;
    }
    if (archive_entry_filetype(header) == AE_IFDIR && archive_entry_size(header) == 0) continue;
    Member member{.name = NameOf(header), .encrypted = archive_entry_is_encrypted(header) != 0};
    if (archive_entry_size_is_set(header) != 0) {
      member.size = static_cast<std::uint64_t>(archive_entry_size(header));
    }
    return member;
  }
  return std::nullopt;
}

std::optional<std::string> ZipArchive::Expand(const Member& member, Extraction& extraction,
                                              Attachment& entry) {
  const auto refuse = [&](ReadStatus status, std::string_view detail) {
    MarkUnread(entry, status, detail);
    return std::nullopt;
  };
  if (member.encrypted) return refuse(ReadStatus::kEncrypted, "it needs a password");
  // A bomb that admits its size costs no time, and leaves the allowance to the other files.
  if (member.size > extraction.expanded_left()) {
    return refuse(ReadStatus::kLimit, extraction.TooMuchExpanded());
  }
  std::string content;
  content.reserve(member.size.value_or(0));
  std::array<char, 16 << 10> buffer{};
  while (true) {
    const la_ssize_t count = archive_read_data(archive_.get(), buffer.data(), buffer.size());
    if (count == 0) return content;
    if (count < 0) return refuse(ReadStatus::kFailed, Fault());
    const auto size = static_cast<std::size_t>(count);
    if (!extraction.TakeExpanded(size)) {
      return refuse(ReadStatus::kLimit, extraction.TooMuchExpanded());
    }
    content.append(buffer.data(), size);
    if (member.size && content.size() > *member.size) {
      return refuse(ReadStatus::kFailed, "it is larger than the archive says");
    }
  }
}

std::string ZipArchive::Fault() const {
  const char* cause = archive_error_string(archive_.get());
  return fmt::format("the archive is broken: {}", cause == nullptr ? "it ends early" : cause);
}

}  // namespace mailcell
