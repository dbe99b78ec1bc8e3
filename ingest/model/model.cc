#include "ingest/model/model.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace mailcell {
namespace {

std::size_t IndexOfHighest(const std::vector<float>& scores) {
  return static_cast<std::size_t>(std::ranges::max_element(scores) - scores.begin());
}

}  // namespace

Prediction Model::Predict(std::string_view subject, std::string_view text) const {
  std::vector<float> scores = Scores(CountFeatures(subject, text));
  const std::size_t best = IndexOfHighest(scores);
  const double confidence = ProbabilityOf(best, scores, sharpness);
  scores[best] = std::numeric_limits<float>::lowest();
  return {labels[best], confidence, labels[IndexOfHighest(scores)]};
}

std::vector<float> Model::Scores(const std::vector<FeatureCount>& counts) const {
  std::vector<float> scores = biases;
  for (const WeightedFeature& feature : vocabulary.Weigh(counts)) {
    const float value = feature.value * kWeightUnit;
    const std::size_t row = feature.index * labels.size();
    for (std::size_t label = 0; label < labels.size(); ++label) {
      scores[label] += value * static_cast<float>(weights[row + label]);
    }
  }
  return scores;
}

double ProbabilityOf(std::size_t label, const std::vector<float>& scores, double sharpness) {
  const float highest = scores[IndexOfHighest(scores)];
  double total = 0;
  for (const float score : scores) total += std::exp(sharpness * (score - highest));
  return std::exp(sharpness * (scores[label] - highest)) / total;
}

}  // namespace mailcell
