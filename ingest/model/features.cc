#include "ingest/model/features.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/text.h"
#include "base/utf8.h"

namespace mailcell {
namespace {

constexpr std::size_t kMaxSubjectBytes = 300;
constexpr std::size_t kShortestRun = 2;
constexpr std::size_t kLongestRun = 5;

// FNV-1a, which can be extended a byte at a time and is the same on every machine.
constexpr std::uint64_t kEmptyHash = 0xcbf29ce484222325;
constexpr std::uint64_t Extend(std::uint64_t hash, std::string_view bytes) {
  for (const char c : bytes) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return hash;
}

FeatureId WordFeature(std::uint64_t hash) {
  return static_cast<FeatureId>(hash ^ (hash >> 32)) & ~FeatureId{1};
}
FeatureId CharacterFeature(std::uint64_t hash) { return WordFeature(hash) | 1; }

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

void AddFeatures(std::string_view text, std::vector<FeatureId>& ids) {
  std::uint64_t previous = kEmptyHash;
  for (const std::string& word : WordsOf(text)) {
    const std::uint64_t hash = Extend(kEmptyHash, word);
    ids.push_back(WordFeature(hash));
    ids.push_back(WordFeature(Extend(Extend(previous, " "), word)));
    previous = hash;

    const std::string padded = " " + word + " ";
    for (std::size_t start = 0; start < padded.size(); ++start) {
      const std::string_view run = std::string_view(padded).substr(start, kLongestRun);
      std::uint64_t run_hash = kEmptyHash;
      for (std::size_t i = 0; i < run.size(); ++i) {
        run_hash = Extend(run_hash, run.substr(i, 1));
        if (i + 1 >= kShortestRun) ids.push_back(CharacterFeature(run_hash));
      }
    }
  }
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

std::vector<FeatureCount> CountFeatures(std::string_view subject, std::string_view text) {
  std::vector<FeatureId> ids;
  AddFeatures(TruncateUtf8(subject, kMaxSubjectBytes), ids);
  AddFeatures(TruncateUtf8(text, kMaxClassifiedBytes), ids);
  return Tally(std::move(ids));
}

std::vector<FeatureCount> Tally(std::vector<FeatureId> ids) {
  std::ranges::sort(ids);
  std::vector<FeatureCount> counts;
  for (const FeatureId id : ids) {
    if (counts.empty() || counts.back().id != id) counts.push_back({id, 0});
    ++counts.back().count;
  }
  return counts;
}

std::vector<WeightedFeature> Vocabulary::Weigh(const std::vector<FeatureCount>& counts) const {
  std::vector<WeightedFeature> features;
  std::array<float, 2> squares = {};
  auto known = ids.begin();
  for (const auto& [id, count] : counts) {
    known = std::lower_bound(known, ids.end(), id);
    if (known == ids.end() || *known != id) continue;
    const auto index = static_cast<std::size_t>(known - ids.begin());
    const float value = rarity[index] * (count == 1 ? 1 : 1 + std::log(static_cast<float>(count)));
    squares[id & 1] += value * value;
    features.push_back({index, value});
  }
  const std::array lengths = {std::sqrt(squares[0]), std::sqrt(squares[1])};
  for (WeightedFeature& feature : features) feature.value /= lengths[ids[feature.index] & 1];
  return features;
}

}  // namespace mailcell
