#include "base/text_file.h"

#include "base/files.h"
#include "base/text.h"
#include "base/utf16.h"
#include "base/utf8.h"

namespace mailcell {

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
