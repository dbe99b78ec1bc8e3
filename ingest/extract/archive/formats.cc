#include "ingest/extract/formats.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/text.h"
#include "ingest/extract/archive/cms.h"
#include "ingest/extract/archive/steps.h"
#include "ingest/extract/media_type.h"

namespace mailcell::ingest::extract::archive {
namespace {

using std::string_view_literals::operator""sv;

constexpr std::size_t kTarHeaderBytes = 512;

// Old tars have no signature, but each has the sum of its header, in octal, within that header.
bool IsTar(std::string_view bytes) {
  constexpr std::size_t kSumOffset = 148;
  constexpr std::size_t kSumBytes = 8;
  if (bytes.size() < kTarHeaderBytes) return false;
  const std::string_view field = bytes.substr(kSumOffset, kSumBytes);
  const std::string_view digits = Trim(field);
  std::size_t stated = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), stated, 8);
  std::size_t sum = kSumBytes * ' ';
  for (const char c : bytes.substr(0, kTarHeaderBytes)) sum += static_cast<unsigned char>(c);
  for (const char c : field) sum -= static_cast<unsigned char>(c);
  return sum == stated && Contains(bytes.substr(0, kTarHeaderBytes), "\0"sv);
}

template <Packing kPacking>
void Read(const File& file, Extraction& extraction, Attachment& entry) {
  ReadArchive(kPacking, file, extraction, entry);
}

// libarchive would take any file that begins with zeros for an empty tar, so we decide.
void ReadCompressed(const File& file, Extraction& extraction, Attachment& entry) {
  const auto holds_tar = [&] {
    ArchiveReader stream(file.bytes, Packing::kCompressedFile);
    return stream.Next() && IsTar(stream.Peek(kTarHeaderBytes));
  };
  ReadArchive(holds_tar() ? Packing::kCompressedTar : Packing::kCompressedFile, file, extraction,
              entry);
}

struct Signature {
  std::string_view bytes;
  Format format;
  std::size_t offset = 0;
};

constexpr auto kSignatures = std::to_array<Signature>({
    {"PK\x03\x04", {kZipType, Read<Packing::kZip>}},
    {"PK\x05\x06", {kZipType, Read<Packing::kZip>}},
    {"7z\xBC\xAF\x27\x1C", {"application/x-7z-compressed", Read<Packing::kSevenZip>}},
    {"Rar!\x1A\x07\0"sv, {"application/vnd.rar", Read<Packing::kRar>}},
    {"Rar!\x1A\x07\x01\0"sv, {"application/vnd.rar", Read<Packing::kRar5>}},
    {"MSCF\0\0\0\0"sv, {"application/vnd.ms-cab-compressed", Read<Packing::kCab>}},
    {"\x1F\x8B\x08", {"application/gzip", ReadCompressed}},
    {"\xFD\x37zXZ\0"sv, {"application/x-xz", ReadCompressed}},
    {"\x28\xB5\x2F\xFD", {"application/zstd", ReadCompressed}},
    {"\1CD001\1", {"application/x-iso9660-image", Read<Packing::kIso>}, 32 << 10},
});

// "BZh" alone could begin a text, so the mark of the first block is needed too.
bool IsBzip2(std::string_view bytes) {
  return bytes.starts_with("BZh") && bytes.size() > 4 && bytes.substr(4).starts_with("1AY&SY");
}

}  // namespace

std::optional<Format> ArchiveFormatOf(std::string_view bytes) {
  const auto* signature = std::ranges::find_if(kSignatures, [&](const Signature& known) {
    return known.offset < bytes.size() && bytes.substr(known.offset).starts_with(known.bytes);
  });
  if (signature != kSignatures.end()) return signature->format;
  if (IsBzip2(bytes)) return Format{"application/x-bzip2", ReadCompressed};
  if (IsTar(bytes)) return Format{"application/x-tar", Read<Packing::kTar>};
  if (CmsKindOf(bytes) != CmsKind::kNone) return Format{"application/pkcs7-mime", ReadCms};
  return std::nullopt;
}

Status LoadArchiveReaders() { return ArchiveReader::Load(); }

}  // namespace mailcell::ingest::extract::archive
