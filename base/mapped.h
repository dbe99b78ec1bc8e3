#pragma once

#include <functional>
#include <type_traits>
#include <vector>

namespace mailcell {

// What `function`, which may also be a member, gives for each of `items`.
auto Mapped(const auto& items, const auto& function) {
  std::vector<std::decay_t<decltype(std::invoke(function, *items.begin()))>> results;
  results.reserve(items.size());
  for (const auto& item : items) results.push_back(std::invoke(function, item));
  return results;
}

}  // namespace mailcell
