#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mailcell {

// UTF-8 for `bytes` if they begin with a UTF-16 byte order mark.
std::optional<std::string> DecodeMarkedUtf16(std::string_view bytes);
std::u16string Utf16Units(char32_t c);

}  // namespace mailcell
