// The steps from files and past answers to passages. Only this folder includes this.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "storage/queue/records.h"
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

// What of the team's answers to one customer may be shown to another (G6). Any cell can search
// all that passes, so nothing else may reach the index, not even to help a match.
// One entry for each different answer that has general sentences, in the order of `answers`.
// What `knowledge` holds is public.
std::vector<IndexEntry> ShareableParts(const std::vector<storage::PastAnswer>& answers,
                                       const std::vector<IndexEntry>& knowledge,
                                       std::string_view mailbox);

// Reads one English sentence of an answer.
struct Sentence {
  explicit Sentence(std::string written);

  std::string text;
  std::vector<std::string> tokens;  // As written.
  std::vector<std::string> words;   // The same in lower case.
};

// Thanks, apologies and offers of more help.
bool IsCourtesy(const Sentence& sentence);
// Whether it states how things are for everybody, not what happened to somebody or will be done
// for them.
bool IsGeneral(const Sentence& sentence);
// Whether it leans on the sentence before it, like "It takes a week."
bool RefersBack(const Sentence& sentence);

// Whatever in it could point at a person: names, numbers, codes, dates, links and rare words.
// Each is a token or a pair of neighbours, since "30 days" does not vouch for "30 Mill Lane".
std::vector<std::string> ParticularsOf(const Sentence& sentence);
// The particulars that a public sentence vouches for.
std::vector<std::string> MentionsOf(const Sentence& sentence);

// Words, and what kind each is. The lists are in words/ and in SCOWL.
// What stands between spaces, without the punctuation around it. Words are also parted at dashes
// and slashes, but an address, a link, a code or a sum stays whole.
std::vector<std::string> TokensOf(std::string_view text);
bool HasCapital(std::string_view token);

enum class WordKind {
  kFiller,
  kBroad,
  kCountry,
  kPublic,
  kPersonal,
  kEveryday,    // Among the 4,000 commonest of English.
  kDictionary,  // Among the 50,000 commonest.
  kName,        // With a capital it may be a name, like "Rose".
};

// These take lower case.
bool Is(WordKind kind, std::string_view word);
// The word's line of words/synonyms.txt, or else the word alone.
std::vector<std::string> SynonymsOf(const std::string& word);

}  // namespace mailcell::triage::knowledge
