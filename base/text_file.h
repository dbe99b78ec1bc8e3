// Text files as editors really save them.
#pragma once

#include <string>
#include <string_view>

#include "base/result.h"

namespace mailcell {

std::string_view WithoutUtf8Bom(std::string_view bytes);

// Takes UTF-8 with or without a byte order mark, marked UTF-16 or Windows-1252, with any line
// ends. Gives UTF-8 with LF, or kMalformed for binary data.
Result<std::string> DecodeTextFile(std::string_view bytes);
Result<std::string> ReadTextFile(const std::string& path, std::size_t max_bytes);

}  // namespace mailcell
