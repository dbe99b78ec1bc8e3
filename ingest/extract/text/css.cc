#include "ingest/extract/text/css.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "base/text.h"

namespace mailcell {
namespace {

constexpr auto kNone = std::string_view::npos;
constexpr auto kProperties = std::to_array<std::string_view>(
    {"display", "visibility", "opacity", "font-size", "color", "overflow", "height", "max-height",
     "width", "max-width", "left", "top", "text-indent"});

// In lower case.
std::string WithoutComments(std::string_view css) {
  std::string plain;
  while (true) {
    const std::size_t start = css.find("/*");
    plain += css.substr(0, start);
    const std::size_t end = start == kNone ? kNone : css.find("*/", start + 2);
    if (end == kNone) return ToLower(plain);
    css.remove_prefix(end + 2);
  }
}

// Removes the block that `css` begins with, and returns what is between its braces.
std::string_view TakeBlock(std::string_view& css) {
  std::size_t end = 0;
  for (int depth = 0; end < css.size(); ++end) {
    if (css[end] == '{') ++depth;
    if (css[end] == '}' && --depth == 0) break;
  }
  const std::string_view block = css.substr(1, end - 1);
  css.remove_prefix(std::min(end + 1, css.size()));
  return block;
}

// Without its unit.
std::optional<double> NumberIn(std::string_view value) {
  double number = 0;
  const bool ok =
      std::from_chars(value.data(), value.data() + value.size(), number).ec == std::errc();
  return ok ? std::optional(number) : std::nullopt;
}

bool IsAtMost(std::string_view value, double bound) {
  const std::optional<double> number = NumberIn(value);
  return number && *number <= bound;
}

bool IsTiny(std::string_view size, bool parent_is_tiny) {
  if (size.empty() || size == "inherit") return parent_is_tiny;
  if (size.ends_with("px") || size.ends_with("pt")) return IsAtMost(size, 1);
  const bool relative = size.ends_with('%') || (size.ends_with("em") && !size.ends_with("rem"));
  return IsAtMost(size, 0) || (relative && parent_is_tiny);
}

}  // namespace

void StyleSheet::Declare(std::string_view declarations, Properties& properties) {
  for (const std::string_view declaration : Split(declarations, ';')) {
    const std::size_t colon = declaration.find(':');
    const std::string_view name = Trim(declaration.substr(0, colon));
    if (colon == kNone || std::ranges::count(kProperties, name) == 0) continue;
    constexpr std::size_t kLongestValue = 32;
    const std::string_view value = declaration.substr(colon + 1);
    properties[std::string(name)] = Trim(value.substr(0, value.find('!'))).substr(0, kLongestValue);
  }
}

void StyleSheet::Add(std::string_view css) {
  const std::string plain = ReplaceAll(WithoutComments(css), "<!--", "");
  std::string_view rest = plain;
  for (std::size_t open = rest.find('{'); open != kNone; open = rest.find('{')) {
    // A statement such as @import may come before the selectors.
    std::string_view selectors = rest.substr(0, open);
    selectors = Trim(selectors.substr(selectors.rfind(';') + 1));
    rest.remove_prefix(open);
    const std::string_view block = TakeBlock(rest);
    if (selectors.starts_with('@')) continue;
    Properties declared;
    Declare(block, declared);
    for (const std::string_view selector : Split(selectors, ',')) {
      for (const auto& [name, value] : declared) rules_[std::string(Trim(selector))][name] = value;
    }
  }
}

Visibility StyleSheet::VisibilityOf(const Element& element, Visibility parent) const {
  Properties properties;
  const auto apply = [&](std::string_view before, std::string_view mark, std::string_view word) {
    const auto rule = rules_.find(std::string(before).append(mark) + ToLower(word));
    if (rule == rules_.end()) return;
    for (const auto& [name, value] : rule->second) properties[name] = value;
  };
  if (!rules_.empty()) {
    // In rising order of specificity.
    apply("", "", element.tag);
    const std::string classes = CollapseSpace(element.classes);
    for (const std::string_view tag : {std::string_view(), element.tag}) {
      for (const std::string_view name : Split(classes, ' ')) apply(tag, ".", name);
    }
    for (const std::string_view tag : {std::string_view(), element.tag})
      apply(tag, "#", element.id);
  }
  Declare(WithoutComments(element.style), properties);
  if (properties.empty()) return parent;

  const auto get = [&](std::string_view name) {
    const auto found = properties.find(name);
    return found == properties.end() ? std::string_view() : std::string_view(found->second);
  };
  const auto any_at_most = [&](std::initializer_list<std::string_view> names, double bound) {
    return std::ranges::any_of(names,
                               [&](std::string_view name) { return IsAtMost(get(name), bound); });
  };
  constexpr double kFaint = 0.05;
  constexpr double kOffScreen = -999;
  const bool clipped =
      get("overflow") == "hidden" && any_at_most({"height", "max-height", "width", "max-width"}, 1);
  const std::string_view visibility = get("visibility");
  const std::string_view color = get("color");
  return {.removed = parent.removed || get("display") == "none" || clipped ||
                     IsAtMost(get("opacity"), kFaint) ||
                     any_at_most({"left", "top", "text-indent"}, kOffScreen),
          .invisible = visibility == "hidden" || visibility == "collapse" ||
                       (parent.invisible && visibility != "visible"),
          .tiny = IsTiny(get("font-size"), parent.tiny),
          .transparent = color.empty() ? parent.transparent : color == "transparent"};
}

}  // namespace mailcell
