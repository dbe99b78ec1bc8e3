#include "base/protocol/pixels.h"

#include <bit>
#include <cstdint>
#include <cstring>

namespace mailcell::inline protocol {
namespace {

constexpr std::size_t kBlockBytes = 64;

std::size_t MaskBytes(std::size_t size) { return (size / kBlockBytes + 7) / 8; }

bool IsWhite(const char* block) {
  std::uint64_t all = ~std::uint64_t{0};
#pragma GCC unroll 8
  for (std::size_t at = 0; at < kBlockBytes; at += sizeof all) {
    std::uint64_t word = 0;
    std::memcpy(&word, block + at, sizeof word);
    all &= word;
  }
  return ~all == 0;
}

}  // namespace

std::string PackPixels(std::string_view rgb) {
  std::string packed(MaskBytes(rgb.size()), '\0');
  const std::size_t blocks = rgb.size() / kBlockBytes;
  for (std::size_t block = 0; block < blocks; ++block) {
    const char* start = rgb.data() + block * kBlockBytes;
    if (IsWhite(start)) continue;
    packed[block / 8] = static_cast<char>(packed[block / 8] | 1 << block % 8);
    packed.append(start, kBlockBytes);
  }
  return packed.append(rgb.substr(blocks * kBlockBytes));
}

std::optional<std::size_t> PackedSize(std::string_view bytes, std::size_t size) {
  std::size_t total = MaskBytes(size) + size % kBlockBytes;
  for (const char bits : bytes.substr(0, MaskBytes(size))) {
    if (bits != 0)
      total +=
          kBlockBytes * static_cast<std::size_t>(std::popcount(static_cast<unsigned char>(bits)));
  }
  return total <= bytes.size() ? std::optional(total) : std::nullopt;
}

std::string UnpackPixels(std::string_view packed, std::size_t size, std::size_t spare) {
  std::string rgb(size + spare, '\xFF');
  std::size_t from = MaskBytes(size);
  const std::size_t blocks = size / kBlockBytes;
  for (std::size_t block = 0; block < blocks; ++block) {
    if ((packed[block / 8] >> block % 8 & 1) != 0)
      from += packed.copy(&rgb[block * kBlockBytes], kBlockBytes, from);
  }
  packed.copy(&rgb[blocks * kBlockBytes], size % kBlockBytes, from);
  return rgb;
}

}  // namespace mailcell::inline protocol
