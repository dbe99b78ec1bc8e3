#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "base/bytes.h"
#include "base/text.h"
#include "ingest/extract/archive/steps.h"

namespace mailcell::ingest::extract::archive {
namespace {

// RAR's number: seven bits a byte, lowest first, while the top bit is set.
std::uint64_t TakeNumber(std::string_view& bytes) {
  std::uint64_t value = 0;
  for (int shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
    const auto byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    value |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) break;
  }
  return value;
}

std::string_view TakeSized(std::string_view& bytes) {
  const std::uint64_t size = TakeNumber(bytes);
  const std::string_view taken = bytes.substr(0, size);
  bytes.remove_prefix(taken.size());
  return taken;
}

bool IsAbsolute(std::string_view path) {
  // "Q: answers.txt" is a fair name outside Windows.
  const bool has_drive = path.size() > 2 && IsAlpha(path[0]) && path[1] == ':' && path[2] != ' ';
  return has_drive || path.starts_with('/');
}

// Whether `path`, followed from `depth` folders down, rises above the top.
bool Escapes(std::string_view path, std::ptrdiff_t depth) {
  for (const std::string_view step : Split(path, '/')) {
    if (step != ".") depth += step == ".." ? -1 : 1;
    if (depth < 0) return true;
  }
  return IsAbsolute(path);
}

}  // namespace

bool LeavesItsFolder(const ArchiveReader::Member& member) {
  using Kind = ArchiveReader::Kind;
  const std::string name = ReplaceAll(member.name, "\\", "/");
  // Some file-sharing services begin each zip with this folder.
  if (member.kind == Kind::kDirectory && name == "/") return false;
  std::vector<std::string_view> steps = Split(name, '/');
  // Even a ".." that seems to stay inside leaves if the step before it is a link.
  if (IsAbsolute(name) || std::ranges::find(steps, "..") != steps.end()) return true;
  if (member.target.empty()) return false;
  std::erase(steps, ".");
  return Escapes(ReplaceAll(member.target, "\\", "/"),
                 member.kind == Kind::kSymbolicLink ? std::ssize(steps) - 1 : 0);
}

// The offsets are those of APPNOTE.TXT, 4.3.7, 4.3.12 and 4.3.16.
bool HasOverlappingMembers(std::string_view zip) {
  constexpr std::string_view kRecord = "PK\x01\x02";
  constexpr std::size_t kRecordBytes = 46;
  constexpr std::size_t kLocalHeaderBytes = 30;
  constexpr std::uint64_t kSeeZip64 = 0xFFFFFFFF;
  const std::size_t end = zip.rfind("PK\x05\x06");
  if (end == std::string_view::npos) return false;

  std::vector<std::pair<std::uint64_t, std::uint64_t>> spans;
  for (std::string_view rest = Slice(zip, LittleEndian(zip, end + 16, 4));
       rest.starts_with(kRecord);) {
    const std::uint64_t size = LittleEndian(rest, 20, 4);
    const std::uint64_t start = LittleEndian(rest, 42, 4);
    if (start != kSeeZip64) {
      spans.emplace_back(start, start + kLocalHeaderBytes + (size == kSeeZip64 ? 0 : size));
    }
    rest = Slice(rest, kRecordBytes + LittleEndian(rest, 28, 2) + LittleEndian(rest, 30, 2) +
                           LittleEndian(rest, 32, 2));
  }
  std::ranges::sort(spans);
  const auto overlap = [](const auto& a, const auto& b) { return a.second > b.first; };
  return std::ranges::adjacent_find(spans, overlap) != spans.end();
}

// Each block is a checksum, a sized header that ends in optional records, and optional data.
ReadStatus StatusOfRar5(std::string_view rar) {
  constexpr std::size_t kSignatureBytes = 8;
  constexpr std::size_t kChecksumBytes = 4;
  constexpr std::uint64_t kFileBlock = 2;
  constexpr std::uint64_t kEncryptionBlock = 4;
  constexpr std::uint64_t kEndBlock = 5;
  constexpr std::uint64_t kEncryptionRecord = 1;
  for (rar = Slice(rar, kSignatureBytes); !rar.empty();) {
    rar = Slice(rar, kChecksumBytes);
    std::string_view header = TakeSized(rar);
    const std::uint64_t type = TakeNumber(header);
    if (type == kEncryptionBlock) return ReadStatus::kEncrypted;
    if (type == kEndBlock) return ReadStatus::kRead;
    const std::uint64_t flags = TakeNumber(header);
    const std::uint64_t record_bytes = (flags & 1U) != 0 ? TakeNumber(header) : 0;
    if ((flags & 2U) != 0) rar = Slice(rar, TakeNumber(header));
    if (type != kFileBlock || record_bytes > header.size()) continue;
    for (std::string_view rest = header.substr(header.size() - record_bytes); !rest.empty();) {
      std::string_view record = TakeSized(rest);
      if (TakeNumber(record) == kEncryptionRecord) return ReadStatus::kEncrypted;
    }
  }
  return ReadStatus::kFailed;
}

// The volume descriptors begin at sector 16 (ECMA-167, 2/8.3).
bool HasUdf(std::string_view image) {
  constexpr std::size_t kSectorBytes = 2048;
  for (std::size_t sector = 16; sector < 32; ++sector) {
    const std::string_view name = Slice(image, sector * kSectorBytes + 1);
    if (name.starts_with("NSR02") || name.starts_with("NSR03")) return true;
  }
  return false;
}

}  // namespace mailcell::ingest::extract::archive
