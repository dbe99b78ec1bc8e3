#include "approval/web/html.h"

#include <charconv>
#include <cstdint>

#include <fmt/core.h>

#include "base/escape.h"
#include "base/text.h"
#include "base/utf8.h"

namespace mailcell::approval::web {

Html::Html(std::string_view text) {
  constexpr std::string_view kSpecial = "<>&\"'";
  for (const char c : ForTerminal(text)) {
    if (kSpecial.find(c) == std::string::npos) {
      markup_ += c;
    } else {
      markup_ += fmt::format("&#{};", int{c});
    }
  }
}

Html& Html::operator+=(const Html& more) {
  attributes_ += more.attributes_;
  markup_ += more.markup_;
  return *this;
}

Html Attr(Literal name, std::string_view value) {
  Html html;
  html.attributes_ = fmt::format(" {}=\"{}\"", name.text, Html(value).markup());
  return html;
}

Html All(std::initializer_list<Html> content) {
  Html all;
  for (const Html& part : content) all += part;
  return all;
}

Html El(Literal selector, std::initializer_list<Html> content) {
  const std::string_view tag = selector.text.substr(0, selector.text.find('.'));
  Html inner = All(content);
  if (tag != selector.text) {
    inner += Attr("class", ReplaceAll(selector.text.substr(tag.size() + 1), ".", " "));
  }
  Html html;
  html.markup_ = fmt::format("<{}{}>", tag, inner.attributes_);
  const bool is_void = tag == "input" || tag == "img" || tag == "meta" || tag == "link";
  if (!is_void) html.markup_ += fmt::format("{}</{}>", inner.markup_, tag);
  return html;
}

std::string WithoutSpelling(std::string_view text) {
  constexpr std::string_view kOpening = "<U+";
  std::string plain;
  while (!text.empty()) {
    std::uint32_t number = 0;
    if (text.starts_with(kOpening)) {
      std::from_chars(text.data() + kOpening.size(), text.data() + text.size(), number, 16);
    }
    std::string character;
    if (number != 0) AppendUtf8(character, number);
    const std::string spelled = ForTerminal(character);
    const bool matches = number != 0 && text.starts_with(spelled) && spelled != character;
    plain += matches ? std::string_view(character) : text.substr(0, 1);
    text.remove_prefix(matches ? spelled.size() : 1);
  }
  return plain;
}

}  // namespace mailcell::approval::web
