#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mailcell::triage::knowledge {

// A heading, a paragraph, a list or a table, as plain text.
struct Block {
  std::string text;
  int level = 0;  // Of a heading, from 1.
  bool is_list = false;
};

// Leaves out front matter, comments, images and HTML tags. A link's address follows its words.
std::vector<Block> BlocksOfMarkdown(std::string_view text);

}  // namespace mailcell::triage::knowledge
