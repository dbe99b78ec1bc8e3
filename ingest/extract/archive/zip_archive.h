#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.h"
#include "ingest/extract/extraction.h"

struct archive;

namespace mailcell {

// Walks the files of a zip in memory. Nothing is written to disk, so names are only text.
class ZipArchive {
 public:
  struct Member {
    std::string name;
    std::optional<std::uint64_t> size;  // As the archive claims.
    bool encrypted = false;
  };

  // libarchive gives names in the locale's charset, so it needs a locale that is UTF-8.
  static Status LoadLocale();

  // `bytes` must outlive this.
  explicit ZipArchive(std::string_view bytes);

  // Passes over directories. Nothing at the end, or after a fault, which `status` then has.
  std::optional<Member> Next();
  const Status& status() const { return status_; }

  // The content of `member`, which Next just returned. Nothing, after marking `entry` with the
  // reason, if it is encrypted, broken or larger than `extraction` has left.
  std::optional<std::string> Expand(const Member& member, Extraction& extraction,
                                    Attachment& entry);

 private:
  std::string Fault() const;

  std::unique_ptr<archive, int (*)(archive*)> archive_;
  Status status_;
};

}  // namespace mailcell
