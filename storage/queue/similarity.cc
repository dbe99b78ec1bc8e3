#include "storage/queue/similarity.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/text.h"
#include "base/utf8.h"
#include "storage/postgres/text.h"

namespace mailcell::storage::inline queue {
namespace {

// Most endings lie beyond.
constexpr std::size_t kStemLetters = 5;
// A shorter one begins too many others to be worth a search.
constexpr std::size_t kLeastLettersToSearch = 4;
constexpr std::size_t kRareIsOneIn = 50;

// Thai and Lao, Burmese, Khmer, kana and Han.
bool IsUnspaced(char32_t c) {
  return (c >= 0x0E00 && c <= 0x0EFF) || (c >= 0x1000 && c <= 0x109F) ||
         (c >= 0x1780 && c <= 0x17FF) || (c >= 0x3040 && c <= 0x30FF) ||
         (c >= 0x3400 && c <= 0x9FFF) || (c >= 0x20000 && c <= 0x3FFFF);
}

std::size_t LettersIn(std::string_view text) {
  std::size_t letters = 0;
  for (; !text.empty(); ++letters) TakeCodePoint(text);
  return letters;
}

std::string_view StemOf(std::string_view word) {
  std::string_view rest = word;
  for (std::size_t i = 0; i < kStemLetters && !rest.empty(); ++i) TakeCodePoint(rest);
  return word.substr(0, word.size() - rest.size());
}

}  // namespace

Terms TermsOf(std::string_view text) {
  Terms terms;
  const std::string folded = postgres::FoldWords(text) + ' ';
  std::string word;
  char32_t before = ' ';
  for (std::string_view rest = folded; !rest.empty();) {
    const char32_t c = TakeCodePoint(rest);
    if (c != ' ' && !IsUnspaced(c)) {
      AppendUtf8(word, c);
    } else if (!word.empty()) {
      // Two customers who ask the same give different order numbers.
      if (!std::ranges::all_of(word, IsDigit)) terms.emplace(StemOf(word));
      word.clear();
    } else if (IsUnspaced(before) && IsUnspaced(c)) {
      std::string pair;
      AppendUtf8(pair, before);
      AppendUtf8(pair, c);
      terms.insert(std::move(pair));
    }
    before = c;
  }
  return terms;
}

bool LacksSpaces(std::string_view text) {
  const std::size_t letters = LettersIn(text);
  std::size_t unspaced = 0;
  while (!text.empty()) unspaced += IsUnspaced(TakeCodePoint(text)) ? 1U : 0U;
  return 4 * unspaced > letters;
}

void TermWeights::Count(const Terms& text) {
  ++texts_;
  for (const std::string& term : text) ++texts_with_[term];
}

std::size_t TermWeights::TextsWith(const std::string& term) const {
  const auto found = texts_with_.find(term);
  return found == texts_with_.end() ? 0 : found->second;
}

// Squared. A small sample cannot tell "the" from "lamp", but short words say little everywhere.
double TermWeights::WeightOf(const std::string& term) const {
  const double rarity = std::log1p(static_cast<double>(texts_ + 1) /
                                   static_cast<double>(std::max<std::size_t>(TextsWith(term), 1)));
  const double length = LacksSpaces(term) ? 1 : static_cast<double>(LettersIn(term)) / kStemLetters;
  return std::pow(rarity * length * length, 2);
}

double TermWeights::Likeness(const Terms& one, const Terms& other) const {
  double shared = 0;
  double of_other = 0;
  for (const std::string& term : other) {
    const double weight = WeightOf(term);
    of_other += weight;
    if (one.contains(term)) shared += weight;
  }
  if (shared == 0) return 0;
  double of_one = 0;
  for (const std::string& term : one) of_one += WeightOf(term);
  return shared / std::sqrt(of_one * of_other);
}

std::vector<std::string_view> TermWeights::RareWordsOf(std::string_view text,
                                                       std::size_t count) const {
  constexpr std::string_view kBetweenWords = " \t\r\n.,;:!?\"'()[]<>/-";
  // Of equally rare ones, the longest first.
  std::set<std::tuple<std::size_t, std::ptrdiff_t, std::string_view>> rare;
  Terms known;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find_first_of(kBetweenWords));
    text.remove_prefix(std::min(word.size() + 1, text.size()));
    const Terms terms = TermsOf(word);
    if (terms.size() != 1 || !known.insert(*terms.begin()).second) continue;
    const std::size_t texts = TextsWith(*terms.begin());
    if (LettersIn(*terms.begin()) >= kLeastLettersToSearch && texts * kRareIsOneIn <= texts_)
      rare.emplace(texts, -std::ssize(word), StemOf(word));
  }
  std::vector<std::string_view> words;
  for (const auto& [texts, length, word] : rare) {
    if (words.size() < count) words.push_back(word);
  }
  return words;
}

}  // namespace mailcell::storage::inline queue
