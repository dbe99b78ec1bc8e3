// As much CSS as it takes to tell whether text can be seen.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace mailcell {

struct Visibility {
  bool removed = false;  // For good: nothing inside can show itself again.
  // These are inherited, and a child can undo them. Mail layouts often set a font size of zero
  // on a table and a real one on its cells.
  bool invisible = false;
  bool tiny = false;
  bool transparent = false;

  bool hidden() const { return removed || invisible || tiny || transparent; }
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
  };

  void Add(std::string_view css);
  Visibility VisibilityOf(const Element& element, Visibility parent) const;

 private:
  using Properties = std::map<std::string, std::string, std::less<>>;

  static void Declare(std::string_view declarations, Properties& properties);

  std::map<std::string, Properties, std::less<>> rules_;
};

}  // namespace mailcell
