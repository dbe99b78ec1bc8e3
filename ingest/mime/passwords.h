#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mailcell {

// Each costs a trial on every protected file.
inline constexpr std::size_t kMaxPasswords = 32;

// What stands near a word for "password" in a message, likeliest first.
std::vector<std::string> OfferedPasswords(std::string_view subject, std::string_view body);

}  // namespace mailcell
