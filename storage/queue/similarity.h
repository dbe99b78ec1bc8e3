// How alike two questions are, in any language. Only storage/ includes this.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace mailcell::storage::inline queue {

// The start of each word, folded. A script without spaces gives each pair of neighbours instead.
using Terms = std::set<std::string>;
Terms TermsOf(std::string_view text);
// Whether much of it is in such a script, like Chinese or Thai.
bool LacksSpaces(std::string_view text);

// Learns from a sample of texts which terms tell little, so it needs no list of words.
class TermWeights {
 public:
  void Count(const Terms& text);

  // The cosine, from 0 to 1.
  double Likeness(const Terms& one, const Terms& other) const;
  // The starts of the rarest words of `text`, as they are written.
  std::vector<std::string_view> RareWordsOf(std::string_view text, std::size_t count) const;

 private:
  std::size_t TextsWith(const std::string& term) const;
  double WeightOf(const std::string& term) const;

  std::unordered_map<std::string, std::size_t> texts_with_;
  std::size_t texts_ = 0;
};

}  // namespace mailcell::storage::inline queue
