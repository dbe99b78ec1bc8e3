#pragma once

#include <string_view>

namespace mailcell {

// Whether `word` is an entry of `list`, byte for byte. Bars part the entries, or else spaces do.
constexpr bool IsListed(std::string_view word, std::string_view list) {
  constexpr std::size_t kNowhere = std::string_view::npos;
  const char separator = list.find('|') == kNowhere ? ' ' : '|';
  if (word.empty() || word.find(separator) != kNowhere) return false;
  for (auto at = list.find(word); at != kNowhere; at = list.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == separator) && (end == list.size() || list[end] == separator))
      return true;
  }
  return false;
}

}  // namespace mailcell
