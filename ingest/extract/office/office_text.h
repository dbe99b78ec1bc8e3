// Paragraphs and runs, which Word, Excel's rich text and drawings all spell alike.
#pragma once

#include <pugixml.hpp>
#include <string>

namespace mailcell {

struct OfficeText {
  std::string visible;  // A line for each paragraph or table row, with tabs between cells.
  std::string hidden;   // Runs marked hidden, tracked deletions and field codes.
  bool too_deep = false;
};

OfficeText TextOf(pugi::xml_node root);

}  // namespace mailcell
