#include "base/text_file.h"

#include "base/files.h"
#include "base/text.h"
#include "base/utf8.h"

namespace mailcell {

std::optional<std::string> DecodeMarkedUtf16(std::string_view bytes) {
  const bool big_endian = bytes.starts_with("\xFE\xFF");
  if (!big_endian && !bytes.starts_with("\xFF\xFE")) return std::nullopt;
  const auto unit_at = [&](std::size_t at) -> char32_t {
    if (at + 1 >= bytes.size()) return kReplacementCharacter;
    const char32_t first = static_cast<unsigned char>(bytes[at]);
    const char32_t second = static_cast<unsigned char>(bytes[at + 1]);
    return big_endian ? (first << 8) | second : (second << 8) | first;
  };
  std::string text;
  for (std::size_t at = 2; at < bytes.size(); at += 2) {
    char32_t code_point = unit_at(at);
    if ((code_point & 0xFC00) == 0xD800 && (unit_at(at + 2) & 0xFC00) == 0xDC00) {
      at += 2;
      code_point = 0x10000 + ((code_point & 0x3FF) << 10) + (unit_at(at) & 0x3FF);
    }
    AppendUtf8(text, code_point);
  }
  return text;
}

std::string_view WithoutUtf8Bom(std::string_view bytes) {
  constexpr std::string_view kBom = "\xEF\xBB\xBF";
  while (bytes.starts_with(kBom)) bytes.remove_prefix(kBom.size());
  return bytes;
}

Result<std::string> DecodeTextFile(std::string_view bytes) {
  std::optional<std::string> text = DecodeMarkedUtf16(bytes);
  if (!text) text = Utf8OrWindows1252(WithoutUtf8Bom(bytes));
  if (text->find('\0') != std::string::npos) {
    return Fail(Code::kMalformed, "not a text file (it holds NUL bytes); save it as UTF-8");
  }
  return WithUnixLineEnds(*text);
}

Result<std::string> ReadTextFile(const std::string& path, std::size_t max_bytes) {
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path, max_bytes));
  auto text = DecodeTextFile(bytes);
  if (!text.ok()) return text.error().In(path);
  return text;
}

}  // namespace mailcell
