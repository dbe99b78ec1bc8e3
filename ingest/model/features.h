// Turns text into the word and character n-grams that the classifier weighs. A change to the
// result makes old model files meaningless, so it needs a new version in model_file.cc.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace mailcell {

// Later text is ignored, which bounds the time of a prediction.
inline constexpr std::size_t kMaxClassifiedBytes = 4000;

// The hash of an n-gram. Its lowest bit is 0 for words and 1 for characters.
using FeatureId = std::uint32_t;

struct FeatureCount {
  FeatureId id = 0;
  std::uint32_t count = 0;
};

// Lower case, without apostrophes, and with 0 for every digit. `?`, `!`, `%` and currency signs
// are words of their own.
std::vector<std::string> WordsOf(std::string_view text);

// Words, pairs of words, and runs of 2 to 5 bytes within a word. Sorted by id.
std::vector<FeatureCount> CountFeatures(std::string_view subject, std::string_view text);
// How often each of `ids` occurs. Sorted by id.
std::vector<FeatureCount> Tally(std::vector<FeatureId> ids);

struct WeightedFeature {
  std::size_t index = 0;  // In the vocabulary.
  float value = 0;
};

// The features that a model knows.
struct Vocabulary {
  std::vector<FeatureId> ids;  // Rising.
  std::vector<float> rarity;   // The inverse document frequency of each.

  // Sublinear TF-IDF of the known features, by rising index. Words and characters are each scaled
  // to unit length, or else the far more numerous character n-grams would drown the words.
  std::vector<WeightedFeature> Weigh(const std::vector<FeatureCount>& counts) const;
};

}  // namespace mailcell
