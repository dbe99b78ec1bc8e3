#include "ingest/extract/text/css.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <optional>

#include "base/text.h"
#include "ingest/findings/word_list.h"

namespace mailcell::ingest::extract::text {
namespace {

constexpr auto kNpos = std::string_view::npos;
constexpr std::string_view kProperties =
    " display visibility opacity font-size color overflow height max-height width max-width left "
    "top text-indent right margin-left margin-top clip clip-path transform position background "
    "background-color background-image ";

// In lower case.
std::string WithoutComments(std::string_view css) {
  std::string plain;
  while (true) {
    const std::size_t start = css.find("/*");
    plain += css.substr(0, start);
    const std::size_t end = start == kNpos ? kNpos : css.find("*/", start + 2);
    if (end == kNpos) return ToLower(plain);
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

bool IsOffScreen(std::string_view offset) {
  const bool large_unit =
      offset.ends_with("em") || offset.ends_with("vw") || offset.ends_with("vh");
  return IsAtMost(offset, large_unit ? -99 : -999);
}

std::optional<Rgb> HexColor(std::string_view digits) {
  if (digits.size() != 3 && digits.size() != 6) return std::nullopt;
  const std::size_t width = digits.size() / 3;
  Rgb rgb{};
  for (int& channel : rgb) {
    const char* end = digits.data() + width;
    unsigned char value = 0;
    if (std::from_chars(digits.data(), end, value, 16).ptr != end) return std::nullopt;
    channel = width == 1 ? value * 17 : value;
    digits.remove_prefix(width);
  }
  return rgb;
}

// Only opaque colours, and of those with names only the two that text is hidden in.
std::optional<Rgb> ColorIn(std::string_view value) {
  if (value == "white") return Rgb{255, 255, 255};
  if (value == "black") return Rgb{0, 0, 0};
  if (!value.starts_with("rgb")) return HexColor(value.substr(value.starts_with('#') ? 1 : 0));
  const std::string list = ReplaceAll(value.substr(value.find('(') + 1), ",", " ");
  const std::vector<std::string_view> numbers = Split(list, ' ');
  if (numbers.size() < 3 || Contains(list, "%")) return std::nullopt;
  if (numbers.size() > 3 && IsAtMost(numbers.back(), 0.99)) return std::nullopt;
  Rgb rgb{};
  for (std::size_t i = 0; i < rgb.size(); ++i) {
    const double number = NumberIn(numbers[i]).value_or(0);
    rgb.at(i) = number > 0 ? static_cast<int>(std::min(number, 255.0)) : 0;
  }
  return rgb;
}

std::optional<Rgb> ColorOr(std::string_view value, const std::optional<Rgb>& inherited) {
  const bool inherits =
      value.empty() || value == "inherit" || value == "transparent" || value == "none";
  return inherits ? inherited : ColorIn(value);
}

bool IsTransparent(std::string_view color) {
  return color == "transparent" ||
         (color.starts_with("rgba(") && std::ranges::count(color, ',') == 3 &&
          IsAtMost(Trim(color.substr(color.rfind(',') + 1)), 0.05));
}

bool IsSimple(std::string_view selector) {
  return selector.find_first_of(" >+~[*:\n\t") == kNpos &&
         std::ranges::count_if(selector, [](char c) { return c == '.' || c == '#'; }) <= 1;
}

}  // namespace

bool Visibility::blends_in() const {
  constexpr int kLeastSeenDifference = 8;
  const auto near = [](int a, int b) { return std::abs(a - b) < kLeastSeenDifference; };
  return color && background && std::ranges::equal(*color, *background, near);
}

void StyleSheet::Declare(std::string_view declarations, Properties& properties) {
  for (const std::string_view declaration : Split(declarations, ';')) {
    const std::size_t colon = declaration.find(':');
    const std::string_view name = Trim(declaration.substr(0, colon));
    if (colon == kNpos || !IsListed(name, kProperties)) continue;
    constexpr std::size_t kLongestValue = 32;
    const std::string_view value = declaration.substr(colon + 1);
    // The short form sets the colour too, and what is no plain colour counts as unknown.
    const std::string key(name == "background" ? "background-color" : name);
    properties[key] = Trim(value.substr(0, value.find('!'))).substr(0, kLongestValue);
    // Under a name of its own, so that only another important one overrides it.
    if (Trim(value.substr(value.find('!') + 1)) == "important")
      properties[key + '!'] = properties[key];
  }
}

void StyleSheet::Add(std::string_view css) {
  const std::string plain = ReplaceAll(WithoutComments(css), "<!--", "");
  std::string_view rest = plain;
  for (std::size_t open = rest.find('{'); open != kNpos; open = rest.find('{')) {
    // A statement such as @import may come before the selectors.
    std::string_view selectors = rest.substr(0, open);
    selectors = Trim(selectors.substr(selectors.rfind(';') + 1));
    rest.remove_prefix(open);
    const std::string_view block = TakeBlock(rest);
    if (selectors.starts_with('@')) continue;
    Properties declared;
    Declare(block, declared);
    const bool colors = declared.contains("color") || declared.contains("background-color") ||
                        declared.contains("background-image");
    for (const std::string_view selector : Split(selectors, ',')) {
      // Those for the states of a link change nothing around it.
      colors_unsure_ |= colors && !IsSimple(Trim(selector)) && !Trim(selector).starts_with("a:") &&
                        !Trim(selector).starts_with("a[");
      for (const auto& [name, value] : declared) rules_[std::string(Trim(selector))][name] = value;
    }
  }
}

Visibility StyleSheet::VisibilityOf(const Element& element, Visibility parent) const {
  if (colors_unsure_) parent.color = parent.background = std::nullopt;
  Properties properties;
  if (!element.hints.empty()) Declare(ToLower(element.hints), properties);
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
    auto found = properties.find(std::string(name) + '!');
    if (found == properties.end()) found = properties.find(name);
    return found == properties.end() ? std::string_view() : std::string_view(found->second);
  };
  const auto any_at_most = [&](std::initializer_list<std::string_view> names, double bound) {
    return std::ranges::any_of(names,
                               [&](std::string_view name) { return IsAtMost(get(name), bound); });
  };
  constexpr double kFaint = 0.05;
  const bool off_screen = std::ranges::any_of(
      std::array{"left", "top", "right", "text-indent", "margin-left", "margin-top"},
      [&](std::string_view name) { return IsOffScreen(get(name)); });
  const std::string clip = ReplaceAll(ReplaceAll(get("clip"), "px", ""), ",", " ");
  const bool shrunk = get("transform") == "scale(0)" || get("clip-path") == "inset(100%)" ||
                      CollapseSpace(clip) == "rect(0 0 0 0)" ||
                      CollapseSpace(clip) == "rect(1 1 1 1)";
  const std::string_view picture = get("background-image");
  if (get("position") == "absolute" || get("position") == "fixed") parent.background.reset();
  const bool clipped =
      get("overflow") == "hidden" && any_at_most({"height", "max-height", "width", "max-width"}, 1);
  const std::string_view visibility = get("visibility");
  const std::string_view color = get("color");
  return {.removed = parent.removed || get("display") == "none" || clipped ||
                     IsAtMost(get("opacity"), kFaint) || off_screen || shrunk,
          .invisible = visibility == "hidden" || visibility == "collapse" ||
                       (parent.invisible && visibility != "visible"),
          .tiny = IsTiny(get("font-size"), parent.tiny),
          .transparent = color.empty() ? parent.transparent : IsTransparent(color),
          .color = ColorOr(color, parent.color),
          .background = picture.empty() || picture == "none"
                            ? ColorOr(get("background-color"), parent.background)
                            : std::nullopt};
}

}  // namespace mailcell::ingest::extract::text
