// Markup can be made only here, and only from names that the compiler has seen. Any other string
// becomes text, so no page can forget to escape (G7).
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace mailcell::approval::web {

struct Literal {
  consteval Literal(const char* written) : text(written) {}  // NOLINT(google-explicit-constructor)
  std::string_view text;
};

// Text, elements, and attributes for the element that it is put into.
class Html {
 public:
  Html() = default;
  // Control, bidi and invisible characters are spelled out, as in <U+202E>.
  // NOLINTBEGIN(google-explicit-constructor)
  Html(std::string_view text);
  Html(const std::string& text) : Html(std::string_view(text)) {}
  Html(const char* text) : Html(std::string_view(text)) {}
  // NOLINTEND(google-explicit-constructor)

  Html& operator+=(const Html& more);
  bool empty() const { return markup_.empty(); }
  const std::string& markup() const { return markup_; }

 private:
  friend Html Attr(Literal name, std::string_view value);
  friend Html El(Literal selector, std::initializer_list<Html> content);

  std::string attributes_;
  std::string markup_;
};

// A link's target must be a path of ours, never a URL from a message.
Html Attr(Literal name, std::string_view value = {});
// `selector` is a tag with its classes, as in "p.muted.small".
Html El(Literal selector, std::initializer_list<Html> content = {});
Html All(std::initializer_list<Html> content);
inline Html If(bool wanted, const Html& html) { return wanted ? html : Html(); }

// Turns the spelled-out characters of text that was edited in a page back into themselves.
std::string WithoutSpelling(std::string_view text);

}  // namespace mailcell::approval::web
