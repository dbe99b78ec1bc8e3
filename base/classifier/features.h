// Turns a mail into the n-grams and other features that the classifier weighs. A change to the
// result makes old model files meaningless, so it needs a new version in model_file.cc.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/classifier/mail_view.h"

namespace mailcell::classifier {

// Later text is ignored, which bounds the time of a prediction.
inline constexpr std::size_t kMaxClassifiedBytes = 4000;

// The hash of an n-gram. Its lowest three bits tell its kind.
using FeatureId = std::uint32_t;

struct FeatureCount {
  FeatureId id = 0;
  std::uint32_t count = 0;
};

// Lower case, without apostrophes, and with 0 for every digit. `?`, `!`, `%` and currency signs
// are words of their own.
std::vector<std::string> WordsOf(std::string_view text);

// Sorted by id.
std::vector<FeatureCount> CountFeatures(const MailView& mail);

// The same for two mails whose subject and text have the same words.
using TextDigest = std::uint64_t;
TextDigest FingerprintOf(const MailView& mail);

struct WeightedFeature {
  std::size_t index = 0;  // In the vocabulary.
  float value = 0;
};

// The features that a model knows.
struct Vocabulary {
  std::vector<FeatureId> ids;     // Rising.
  std::vector<float> importance;  // Of each: higher if it is rare, and if it keeps to few labels.

  // Sublinear frequency times importance, by rising index. Each kind is scaled to a length of its
  // own, or else the far more numerous character n-grams would drown the words.
  std::vector<WeightedFeature> Weigh(const std::vector<FeatureCount>& counts) const;
};

}  // namespace mailcell::classifier
