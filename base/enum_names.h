// The names under which enumerations are stored and shown.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace mailcell {

// An enumeration takes part by declaring, beside itself, `constexpr auto NamesOf(TheEnum)`,
// which returns an array of names in the order of its values.
template <typename Enum>
concept NamedEnum = requires(Enum value) { NamesOf(value); };

template <NamedEnum Enum>
constexpr std::string_view Name(Enum value) {
  return NamesOf(value).at(static_cast<std::size_t>(value));
}

template <NamedEnum Enum>
constexpr std::optional<Enum> FromName(std::string_view name) {
  const auto names = NamesOf(Enum{});
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (name == names[i]) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

}  // namespace mailcell
