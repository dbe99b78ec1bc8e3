#include "base/mail/transfer_encoding.h"

#include <sodium.h>

#include <array>
#include <charconv>
#include <cstdint>

#include <fmt/core.h>

#include "base/text.h"

namespace mailcell::mail {
namespace {

constexpr std::array<std::int8_t, 256> kBase64Values = [] {
  constexpr std::string_view kAlphabet =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::array<std::int8_t, 256> values{};
  values.fill(-1);
  std::int8_t next = 0;
  for (const char c : kAlphabet) values[static_cast<unsigned char>(c)] = next++;
  return values;
}();

}  // namespace

std::string EncodeBase64(std::string_view bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
  sodium_bin2base64(text.data(), text.size(), reinterpret_cast<const unsigned char*>(bytes.data()),
                    bytes.size(), sodium_base64_VARIANT_ORIGINAL);
  text.pop_back();
  return text;
}

std::string DecodeBase64(std::string_view text) {
  std::string bytes(text.size() / 4 * 3 + 3, '\0');
  char* out = bytes.data();
  std::uint32_t bits = 0;
  int count = 0;
  for (const char c : text) {
    const std::int8_t value = kBase64Values[static_cast<unsigned char>(c)];
    if (value < 0) {
      if (c == '=') count = 0;
      continue;
    }
    bits = (bits << 6) | static_cast<std::uint8_t>(value);
    count += 6;
    if (count >= 8) {
      count -= 8;
      *out++ = static_cast<char>(bits >> count);
    }
  }
  bytes.resize(static_cast<std::size_t>(out - bytes.data()));
  return bytes;
}

std::string EncodeQuotedPrintable(std::string_view text) {
  constexpr std::size_t kMaxColumns = 75;  // Leaves room for the = of a soft break.
  std::string encoded;
  while (!text.empty()) {
    const std::string_view line = TakeLine(text);
    std::size_t column = 0;
    for (std::size_t i = 0; i < line.size(); ++i) {
      const char c = line[i];
      const bool inner_space = (c == ' ' || c == '\t') && i + 1 < line.size();
      const bool literal = inner_space || (c > ' ' && c < 0x7F && c != '=');
      const std::string piece =
          literal ? std::string(1, c) : fmt::format("={:02X}", static_cast<unsigned char>(c));
      if (column + piece.size() > kMaxColumns) {
        encoded += "=\r\n";
        column = 0;
      }
      encoded += piece;
      column += piece.size();
    }
    encoded += "\r\n";
  }
  return encoded;
}

std::string DecodeHexEscapes(std::string_view text, char escape) {
  std::string bytes;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char value = 0;
    const char* digits = text.data() + i + 1;
    if (text[i] == escape && i + 2 < text.size() &&
        std::from_chars(digits, digits + 2, value, 16).ptr == digits + 2) {
      bytes += static_cast<char>(value);
      i += 2;
    } else {
      bytes += text[i];
    }
  }
  return bytes;
}

}  // namespace mailcell::mail
