#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mailcell::approval::views {

struct DiffLine {
  char mark = ' ';  // ' ' for a line of both texts, '-' of the first alone, '+' of the second.
  std::string text;

  bool operator==(const DiffLine&) const = default;
};

// Every line of both texts, in order, with what was removed before what replaced it. The diff is
// the shortest, unless thousands of lines differ.
std::vector<DiffLine> DiffLines(std::string_view before, std::string_view after);

}  // namespace mailcell::approval::views
