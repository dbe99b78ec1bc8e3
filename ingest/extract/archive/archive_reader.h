#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.h"
#include "ingest/extract/extraction.h"

struct archive;

namespace mailcell::ingest::extract::archive {

enum class Packing {
  kZip,
  kSevenZip,
  kRar,
  kRar5,
  kCab,
  kIso,
  kTar,
  kCompressedTar,
  kCompressedFile,  // One file in gzip, bzip2, xz or zstd.
};

// Walks the files of an archive in memory. Nothing is written to disk, so names are only text.
class ArchiveReader {
 public:
  enum class Kind { kFile, kDirectory, kSymbolicLink, kHardLink };

  struct Member {
    std::string name;
    std::optional<std::uint64_t> size;  // As the archive claims.
    bool encrypted = false;
    Kind kind = Kind::kFile;
    std::string target;  // Of a link.
  };

  // Fails if libarchive lacks its UTF-8 locale, or would run another program to decompress.
  static Status Load();

  // `bytes` must outlive this. Only a zip can be opened with a `password`.
  ArchiveReader(std::string_view bytes, Packing packing, const std::string& password = {});

  // Nothing at the end, or after a fault, which `status` then has.
  std::optional<Member> NextOfAnyKind();
  // The same, but passes over directories.
  std::optional<Member> Next();
  const Status& status() const { return status_; }
  // True if the fault is that the list of members is encrypted.
  bool locked() const;

  // The content of `member`, which Next just returned. Nothing, after marking `entry` with the
  // reason, if it is encrypted, broken or larger than `extraction` has left. Only content that is
  // returned is taken from `extraction`.
  std::optional<std::string> Expand(const Member& member, Extraction& extraction,
                                    Attachment& entry);
  // Instead of Expand: the member's true size, or more than `limit`. Nothing if it is broken.
  std::optional<std::uint64_t> Measure(std::uint64_t limit);
  // Instead of Expand: at most its first `size` bytes.
  std::string Peek(std::size_t size);

  // How many times the whole archive was compressed, and the bytes that have gone into and come
  // out of those layers so far.
  int layers() const { return layers_; }
  std::uint64_t bytes_in() const;
  std::uint64_t bytes_out() const;

 private:
  std::string Fault() const;

  std::unique_ptr<::archive, int (*)(::archive*)> archive_;
  Status status_;
  Packing packing_;
  bool has_password_;
  ReadStatus rar5_status_;
  int layers_ = 0;
  std::size_t headers_ = 0;
};

}  // namespace mailcell::ingest::extract::archive
