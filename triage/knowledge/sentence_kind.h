// Reads one English sentence of an answer.
#pragma once

#include <string>
#include <vector>

namespace mailcell::triage::knowledge {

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

}  // namespace mailcell::triage::knowledge
