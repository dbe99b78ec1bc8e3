#include "ingest/extract/archive/archive_reader.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>
#include <clocale>

#include "base/utf8.h"
#include "ingest/extract/archive/steps.h"
#include "ingest/extract/charset.h"

namespace mailcell::ingest::extract::archive {
namespace {

// Directories and links count as no part, so they need a bound of their own.
constexpr std::size_t kMaxHeaders = 100'000;

using Buffer = std::array<char, 16 << 10>;

locale_t Utf8Locale() {
  static const locale_t locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  return locale;
}

std::string AsUtf8(const char* name) {
  if (name == nullptr) return {};
  // Windows writes names in its DOS code page, and 850 is the western one.
  return IsValidUtf8(name) ? name : DecodeCharset("ibm850", name);
}

// libarchive answers with a warning where it would fall back on another program.
bool SupportCompression(::archive* reader) {
  return archive_read_support_filter_gzip(reader) == ARCHIVE_OK &&
         archive_read_support_filter_bzip2(reader) == ARCHIVE_OK &&
         archive_read_support_filter_xz(reader) == ARCHIVE_OK &&
         archive_read_support_filter_zstd(reader) == ARCHIVE_OK;
}

// One format alone, so that libarchive cannot take the file for another than we report.
void Support(::archive* reader, Packing packing) {
  switch (packing) {
    case Packing::kZip:
      archive_read_support_format_zip(reader);
      // Otherwise members under __MACOSX/ could be folded into others as metadata.
      archive_read_set_format_option(reader, "zip", "mac-ext", nullptr);
      break;
    case Packing::kSevenZip:
      archive_read_support_format_7zip(reader);
      break;
    case Packing::kRar:
      archive_read_support_format_rar(reader);
      break;
    case Packing::kRar5:
      archive_read_support_format_rar5(reader);
      break;
    case Packing::kCab:
      archive_read_support_format_cab(reader);
      break;
    case Packing::kIso:
      archive_read_support_format_iso9660(reader);
      break;
    case Packing::kCompressedTar:
      SupportCompression(reader);
      [[fallthrough]];
    case Packing::kTar:
      archive_read_support_format_tar(reader);
      // Otherwise whatever follows an end mark would go unseen.
      archive_read_set_format_option(reader, "tar", "read_concatenated_archives", "1");
      break;
    case Packing::kCompressedFile:
      SupportCompression(reader);
      archive_read_support_format_empty(reader);
      archive_read_support_format_raw(reader);
      break;
  }
}

ArchiveReader::Member MemberOf(archive_entry* header, Packing packing) {
  using Kind = ArchiveReader::Kind;
  ArchiveReader::Member member{.name = AsUtf8(archive_entry_pathname(header)),
                               .encrypted = archive_entry_is_encrypted(header) != 0};
  if (archive_entry_size_is_set(header) != 0) {
    member.size = static_cast<std::uint64_t>(archive_entry_size(header));
  }
  const bool is_directory = archive_entry_filetype(header) == AE_IFDIR;
  // Whatever has content is a file, no matter what it calls itself. A disc's directories have the
  // size of their records.
  if (member.size > 0 && !(is_directory && packing == Packing::kIso)) return member;
  if (const char* symbolic = archive_entry_symlink(header)) {
    member.kind = Kind::kSymbolicLink;
    member.target = AsUtf8(symbolic);
  } else if (const char* hard = archive_entry_hardlink(header)) {
    member.kind = Kind::kHardLink;
    member.target = AsUtf8(hard);
  } else if (is_directory) {
    member.kind = Kind::kDirectory;
  }
  return member;
}

}  // namespace

Status ArchiveReader::Load() {
  if (Utf8Locale() == nullptr) return SystemError("load the locale", "C.UTF-8");
  const std::unique_ptr<::archive, int (*)(::archive*)> reader(archive_read_new(),
                                                               archive_read_free);
  if (SupportCompression(reader.get())) return {};
  return Fail(Code::kFailed, "libarchive was built without one of zlib, bzip2, xz and zstd");
}

ArchiveReader::ArchiveReader(std::string_view bytes, Packing packing, const std::string& password)
    : archive_(archive_read_new(), archive_read_free),
      packing_(packing),
      has_password_(!password.empty()),
      rar5_status_(packing == Packing::kRar5 ? StatusOfRar5(bytes) : ReadStatus::kRead) {
  // Only confined children open archives, so the locale need not be put back.
  uselocale(Utf8Locale());
  Support(archive_.get(), packing);
  if (has_password_) archive_read_add_passphrase(archive_.get(), password.c_str());
  if (archive_read_open_memory(archive_.get(), bytes.data(), bytes.size()) != ARCHIVE_OK) {
    status_ = Error{Code::kMalformed, Fault()};
  }
  layers_ = archive_filter_count(archive_.get()) - 1;
}

std::optional<ArchiveReader::Member> ArchiveReader::NextOfAnyKind() {
  if (!status_.ok()) return std::nullopt;
  if (++headers_ > kMaxHeaders) {
    status_ = Fail(Code::kTooLarge, "the archive has more than {} entries", kMaxHeaders);
    return std::nullopt;
  }
  archive_entry* header = nullptr;
  const int outcome = archive_read_next_header(archive_.get(), &header);
  if (outcome == ARCHIVE_EOF && rar5_status_ == ReadStatus::kRead) return std::nullopt;
  if (outcome != ARCHIVE_OK && outcome != ARCHIVE_WARN) {
    status_ = Error{Code::kMalformed, Fault()};
    return std::nullopt;
  }
  Member member = MemberOf(header, packing_);
  member.encrypted = member.encrypted || rar5_status_ == ReadStatus::kEncrypted;
  return member;
}

std::optional<ArchiveReader::Member> ArchiveReader::Next() {
  std::optional<Member> member = NextOfAnyKind();
  while (member && member->kind == Kind::kDirectory) member = NextOfAnyKind();
  return member;
}

bool ArchiveReader::locked() const {
  return !status_.ok() && !has_password_ &&
         (rar5_status_ == ReadStatus::kEncrypted ||
          archive_read_has_encrypted_entries(archive_.get()) > 0);
}

std::optional<std::string> ArchiveReader::Expand(const Member& member, Extraction& extraction,
                                                 Attachment& entry) {
  const auto refuse = [&](ReadStatus status, std::string_view detail) {
    MarkUnread(entry, status, detail);
    return std::nullopt;
  };
  if (member.encrypted && !has_password_) {
    return refuse(ReadStatus::kEncrypted, "it needs a password");
  }
  // A bomb that admits its size costs no time.
  if (member.size > extraction.expanded_left()) {
    return refuse(ReadStatus::kLimit, extraction.TooMuchExpanded());
  }
  std::string content;
  content.reserve(member.size.value_or(0));
  Buffer buffer{};
  while (content.size() <= extraction.expanded_left()) {
    const la_ssize_t count = archive_read_data(archive_.get(), buffer.data(), buffer.size());
    if (count < 0 && member.encrypted) {
      return refuse(ReadStatus::kEncrypted, "it needs another password");
    }
    if (count < 0) return refuse(ReadStatus::kFailed, Fault());
    if (count == 0 && extraction.TakeExpanded(content.size())) return content;
    const auto size = static_cast<std::size_t>(count);
    if (member.size && content.size() + size > *member.size) {
      return refuse(ReadStatus::kFailed, "it is larger than the archive says");
    }
    content.append(buffer.data(), size);
  }
  return refuse(ReadStatus::kLimit, extraction.TooMuchExpanded());
}

std::optional<std::uint64_t> ArchiveReader::Measure(std::uint64_t limit) {
  std::uint64_t size = 0;
  while (size <= limit) {
    const void* block = nullptr;
    std::size_t count = 0;
    la_int64_t offset = 0;
    const int outcome = archive_read_data_block(archive_.get(), &block, &count, &offset);
    if (outcome == ARCHIVE_EOF) break;
    if (outcome != ARCHIVE_OK) return std::nullopt;
    size += count;
  }
  return size;
}

std::string ArchiveReader::Peek(std::size_t size) {
  std::string start(size, '\0');
  const la_ssize_t count = archive_read_data(archive_.get(), start.data(), size);
  start.resize(static_cast<std::size_t>(std::max<la_ssize_t>(count, 0)));
  return start;
}

std::uint64_t ArchiveReader::bytes_in() const {
  return static_cast<std::uint64_t>(
      std::max<la_int64_t>(archive_filter_bytes(archive_.get(), -1), 0));
}

std::uint64_t ArchiveReader::bytes_out() const {
  return static_cast<std::uint64_t>(
      std::max<la_int64_t>(archive_filter_bytes(archive_.get(), 0), 0));
}

std::string ArchiveReader::Fault() const {
  const char* cause = archive_error_string(archive_.get());
  return fmt::format("the archive is broken: {}", cause == nullptr ? "it ends early" : cause);
}

}  // namespace mailcell::ingest::extract::archive
