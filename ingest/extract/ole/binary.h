// The numbers and strings of Microsoft's binary formats. Whatever lies past the end of the bytes
// reads as zero or as empty, so no offset or length from a file needs a check of its own.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace mailcell::ole {

inline constexpr unsigned kUtf16 = 1200;
inline constexpr unsigned kWindowsLatin = 1252;

constexpr std::string_view Slice(std::string_view bytes, std::size_t at,
                                 std::size_t size = std::string_view::npos) {
  return at <= bytes.size() ? bytes.substr(at, size) : std::string_view();
}

// Little-endian, and wide enough that sums and products of two fields cannot overflow.
constexpr std::size_t Number(std::string_view bytes) {
  std::size_t value = 0;
  for (std::size_t i = bytes.size(); i-- > 0;) {
    value = value << 8 | static_cast<unsigned char>(bytes[i]);
  }
  return value;
}
constexpr std::size_t U8(std::string_view bytes, std::size_t at) {
  return Number(Slice(bytes, at, 1));
}
constexpr std::size_t U16(std::string_view bytes, std::size_t at) {
  return Number(Slice(bytes, at, 2));
}
constexpr std::size_t U32(std::string_view bytes, std::size_t at) {
  return Number(Slice(bytes, at, 4));
}

// Removes up to `size` bytes from the start of `bytes`, and returns them.
constexpr std::string_view Take(std::string_view& bytes, std::size_t size) {
  const std::string_view taken = bytes.substr(0, size);
  bytes.remove_prefix(taken.size());
  return taken;
}
constexpr std::size_t TakeNumber(std::string_view& bytes, std::size_t size) {
  return Number(Take(bytes, size));
}

// A label for DecodeCharset; empty for 0.
std::string CharsetOf(std::size_t code_page);
// These give UTF-8, without NULs.
std::string FromUtf16(std::u16string_view units);
std::string FromCodePage(std::size_t code_page, std::string_view bytes);

// The address in the first URL moniker (MS-OSHARED, 2.3.7.6) in `bytes`, if there is one.
std::string UrlMonikerIn(std::string_view bytes);

}  // namespace mailcell::ole
