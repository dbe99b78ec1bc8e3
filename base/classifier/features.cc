#include "base/classifier/features.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <span>
#include <utility>

#include "base/text.h"
#include "base/utf8.h"

namespace mailcell::classifier {
namespace {

enum Kind : std::uint8_t {
  kWord,      // A word, or two in a row.
  kRun,       // 2 to 5 bytes within a word.
  kOpening,   // A word near the start, where people say what they want.
  kNearPair,  // The stems of two words that stand close together, in either order.
  kShape,     // The pattern of capitals, digits and punctuation.
  kMargin,    // A word of MailView::margins.
};
constexpr FeatureId kKindMask = 7;
// The length of each kind's part of the vector, chosen by cross-validation on several corpora.
constexpr std::array<float, kKindMask + 1> kKindLengths = {0.6F, 1, 0.3F, 0.7F, 0.4F, 0.6F};

constexpr std::size_t kShortestRun = 2;
constexpr std::size_t kLongestRun = 5;
// An opening word counts once for each of these that it comes before.
constexpr std::array<std::size_t, 3> kOpeningWords = {3, 8, 20};
constexpr std::size_t kPairedWords = 60;
constexpr std::size_t kPairDistance = 6;
constexpr std::size_t kStemBytes = 5;
constexpr std::size_t kShapeBytes = 4;

// FNV-1a, which can be extended a byte at a time and is the same on every machine.
constexpr std::uint64_t kEmptyHash = 0xcbf29ce484222325;
constexpr std::uint64_t Extend(std::uint64_t hash, std::string_view bytes) {
  for (const char c : bytes) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return hash;
}

std::uint64_t HashOfPair(std::string_view first, std::string_view second) {
  return Extend(Extend(Extend(kEmptyHash, first), " "), second);
}

FeatureId Feature(Kind kind, std::uint64_t hash) {
  return (static_cast<FeatureId>(hash ^ (hash >> 32)) & ~kKindMask) | kind;
}

enum class Role { kLetter, kDigit, kIgnored, kSign, kSeparator };

Role RoleOf(char32_t c) {
  if (c == '\'' || c == U'’') return Role::kIgnored;
  if (c == '?' || c == '!' || c == '%' || c == '$') return Role::kSign;
  if (c < 0x80) {
    if (IsDigit(static_cast<char>(c))) return Role::kDigit;
    return IsAlpha(static_cast<char>(c)) ? Role::kLetter : Role::kSeparator;
  }
  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(c));
  if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ME) return Role::kLetter;
  if (category == UTF8PROC_CATEGORY_ND) return Role::kDigit;
  if (category == UTF8PROC_CATEGORY_SC) return Role::kSign;
  // Spam splits words with invisible characters.
  return category == UTF8PROC_CATEGORY_CF ? Role::kIgnored : Role::kSeparator;
}

void AppendLowerCase(std::string& word, char32_t c) {
  if (c < 0x80) {
    word += ToLower(static_cast<char>(c));
  } else {
    AppendUtf8(word, static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(c))));
  }
}

void AddRuns(const std::string& word, std::vector<FeatureId>& ids) {
  const std::string padded = " " + word + " ";
  for (std::size_t start = 0; start < padded.size(); ++start) {
    const std::string_view run = std::string_view(padded).substr(start, kLongestRun);
    std::uint64_t hash = kEmptyHash;
    for (std::size_t i = 0; i < run.size(); ++i) {
      hash = Extend(hash, run.substr(i, 1));
      if (i + 1 >= kShortestRun) ids.push_back(Feature(kRun, hash));
    }
  }
}

void AddNearPairs(std::span<const std::string> words, std::vector<FeatureId>& ids) {
  const auto stem = [&](std::size_t i) { return std::string_view(words[i]).substr(0, kStemBytes); };
  for (std::size_t i = 1; i < std::min(words.size(), kPairedWords); ++i) {
    for (std::size_t j = i - std::min(i, kPairDistance); j < i; ++j) {
      ids.push_back(
          Feature(kNearPair, HashOfPair(std::min(stem(i), stem(j)), std::max(stem(i), stem(j)))));
    }
  }
}

char ShapeOf(char c) {
  if (IsAlpha(c)) return ToLower(c) == c ? 'a' : 'A';
  if (IsDigit(c)) return '0';
  if (IsSpace(c)) return ' ';
  return static_cast<unsigned char>(c) < 0x80 ? c : 'x';
}

// "WIN $1000!!!" has the shape "AA $00!!".
void AddShapes(std::string_view text, std::vector<FeatureId>& ids) {
  std::string shape;
  for (const char c : text) {
    const char next = ShapeOf(c);
    if (shape.size() >= 2 && shape.back() == next && shape[shape.size() - 2] == next) continue;
    shape += next;
    if (shape.size() < kShapeBytes) continue;
    shape.erase(0, shape.size() - kShapeBytes);
    ids.push_back(Feature(kShape, Extend(kEmptyHash, shape)));
  }
}

void AddFeatures(std::string_view text, std::vector<FeatureId>& ids) {
  const std::vector<std::string> words = WordsOf(text);
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::uint64_t word = Extend(kEmptyHash, words[i]);
    const std::uint64_t pair = HashOfPair(i == 0 ? std::string_view() : words[i - 1], words[i]);
    ids.push_back(Feature(kWord, word));
    ids.push_back(Feature(kWord, pair));
    for (const std::size_t limit : kOpeningWords) {
      if (i < limit) ids.push_back(Feature(kOpening, word));
    }
    if (i < kOpeningWords[1]) ids.push_back(Feature(kOpening, pair));
    AddRuns(words[i], ids);
  }
  AddNearPairs(words, ids);
  AddShapes(text, ids);
}

// A radix sort, which has far less code to translate and to run than std::sort.
void SortIds(std::vector<FeatureId>& ids) {
  constexpr int kDigitBits = 8;
  std::vector<FeatureId> sorted(ids.size());
  for (int shift = 0; shift < std::numeric_limits<FeatureId>::digits; shift += kDigitBits) {
    std::array<std::size_t, (1 << kDigitBits) + 1> starts{};
    const auto digit = [&](FeatureId id) { return id >> shift & ((1U << kDigitBits) - 1); };
    for (const FeatureId id : ids) ++starts[digit(id) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const FeatureId id : ids) sorted[starts[digit(id)]++] = id;
    ids.swap(sorted);
  }
}

// Looks near `begin` first. A plain binary search would touch far pages, each a cost to a new cell.
auto FirstNotBelow(auto begin, auto end, FeatureId id) {
  std::ptrdiff_t stride = 32;
  for (; stride < end - begin && begin[stride] < id; stride *= 2) begin += stride;
  return std::lower_bound(begin, begin + std::min(stride, end - begin), id);
}

}  // namespace

std::vector<std::string> WordsOf(std::string_view text) {
  std::vector<std::string> words;
  std::string word;
  const auto end_word = [&] {
    if (!word.empty()) words.push_back(std::exchange(word, {}));
  };
  while (!text.empty()) {
    const char32_t c = TakeCodePoint(text);
    switch (RoleOf(c)) {
      case Role::kLetter:
        AppendLowerCase(word, c);
        break;
      case Role::kDigit:
        word += '0';
        break;
      case Role::kSign:
        end_word();
        AppendUtf8(words.emplace_back(), c);
        break;
      case Role::kSeparator:
        end_word();
        break;
      case Role::kIgnored:
        break;
    }
  }
  end_word();
  return words;
}

TextDigest FingerprintOf(const MailView& mail) {
  return HashOfPair(Join(WordsOf(mail.subject), " "), Join(WordsOf(mail.text), " "));
}

std::vector<FeatureCount> CountFeatures(const MailView& mail) {
  std::vector<FeatureId> ids;
  AddFeatures(mail.subject, ids);
  AddFeatures(TruncateUtf8(mail.text, kMaxClassifiedBytes), ids);
  for (const std::string& word : WordsOf(mail.margins)) {
    ids.push_back(Feature(kMargin, Extend(kEmptyHash, word)));
  }
  SortIds(ids);
  std::vector<FeatureCount> counts;
  for (const FeatureId id : ids) {
    if (counts.empty() || counts.back().id != id) counts.push_back({id, 0});
    ++counts.back().count;
  }
  return counts;
}

std::vector<WeightedFeature> Vocabulary::Weigh(const std::vector<FeatureCount>& counts) const {
  std::vector<WeightedFeature> features;
  std::array<float, kKindMask + 1> squares = {};
  auto known = ids.begin();
  for (const auto& [id, count] : counts) {
    known = FirstNotBelow(known, ids.end(), id);
    if (known == ids.end() || *known != id) continue;
    const auto index = static_cast<std::size_t>(known - ids.begin());
    const float value =
        importance[index] * (count == 1 ? 1 : 1 + std::log(static_cast<float>(count)));
    squares[id & kKindMask] += value * value;
    features.push_back({index, value});
  }
  for (WeightedFeature& feature : features) {
    const FeatureId kind = ids[feature.index] & kKindMask;
    feature.value *= kKindLengths[kind] / std::sqrt(squares[kind]);
  }
  return features;
}

}  // namespace mailcell::classifier
