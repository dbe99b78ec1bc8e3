// As much CSS as it takes to tell whether text can be seen.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace mailcell::ingest::extract::text {

using Rgb = std::array<int, 3>;

struct Visibility {
  bool removed = false;  // For good: nothing inside can show itself again.
  // These are inherited, and a child can undo them. Mail layouts often set a font size of zero
  // on a table and a real one on its cells.
  bool invisible = false;
  bool tiny = false;
  bool transparent = false;
  // Empty where it is not known, as over a picture.
  std::optional<Rgb> color;
  std::optional<Rgb> background;

  bool blends_in() const;
  bool hidden() const { return removed || invisible || tiny || transparent || blends_in(); }
};

// The rules with one tag, class or id as their selector. Those inside @media are left out, as
// they hold only on some screens.
class StyleSheet {
 public:
  struct Element {
    std::string_view tag;
    std::string_view classes;
    std::string_view id;
    std::string_view style;
    std::string_view hints;  // What its attributes say, as declarations that any rule overrides.
  };

  void Add(std::string_view css);
  Visibility VisibilityOf(const Element& element, Visibility parent) const;

 private:
  using Properties = std::map<std::string, std::string, std::less<>>;

  static void Declare(std::string_view declarations, Properties& properties);

  std::map<std::string, Properties, std::less<>> rules_;
  // A rule that we cannot apply sets a colour, so any element may have another than we think.
  bool colors_unsure_ = false;
};

}  // namespace mailcell::ingest::extract::text
