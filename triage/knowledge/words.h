// Words, and what kind each is. The lists are in words/ and in SCOWL.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mailcell::triage::knowledge {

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
