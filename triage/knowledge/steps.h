// The steps from files to passages. Only this folder includes this.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "triage/knowledge/index.h"

namespace mailcell::triage::knowledge {

// Cuts a file of the knowledge folder into passages of plain text.
enum class Markup { kNone, kMarkdown };

// `name` is the file's path within the folder. `text` is UTF-8 with LF.
std::vector<IndexEntry> PassagesOf(const std::string& name, std::string_view text, Markup markup);

// A heading, a paragraph, a list or a table, as plain text.
struct Block {
  std::string text;
  int level = 0;  // Of a heading, from 1.
  bool is_list = false;
};

// Leaves out front matter, comments, images and HTML tags. A link's address follows its words.
std::vector<Block> BlocksOfMarkdown(std::string_view text);

// Words, and what kind each is. The lists are in words/.
// What stands between spaces, without the punctuation around it. Words are also parted at dashes
// and slashes, but an address, a link, a code or a sum stays whole.
std::vector<std::string> TokensOf(std::string_view text);

enum class WordKind { kFiller, kBroad, kCountry };

// These take lower case.
bool Is(WordKind kind, std::string_view word);
// The word's line of words/synonyms.txt, or else the word alone.
std::vector<std::string> SynonymsOf(const std::string& word);

}  // namespace mailcell::triage::knowledge
