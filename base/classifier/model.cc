#include "base/classifier/model.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "base/text.h"

namespace mailcell::classifier {

std::optional<Outcome> TrainingRecord::OutcomeOf(TextDigest fingerprint) const {
  const auto found = std::ranges::lower_bound(fingerprints, fingerprint);
  if (found == fingerprints.end() || *found != fingerprint) return std::nullopt;
  return outcomes[static_cast<std::size_t>(found - fingerprints.begin())];
}

std::size_t TrainingRecord::Count(Outcome outcome) const {
  return static_cast<std::size_t>(std::ranges::count(outcomes, outcome));
}

double TrainingRecord::Accuracy() const {
  return static_cast<double>(Count(Outcome::kRight)) /
         static_cast<double>(std::max<std::size_t>(Tried(), 1));
}

std::size_t IndexOfHighest(const std::vector<float>& scores) {
  return static_cast<std::size_t>(std::ranges::max_element(scores) - scores.begin());
}

std::optional<std::string> Model::FindLabel(std::string_view name) const {
  const auto found = std::ranges::find_if(
      labels, [&](const std::string& label) { return EqualsIgnoreCase(label, name); });
  return found == labels.end() ? std::nullopt : std::optional(*found);
}

Prediction Model::Predict(const MailView& mail) const {
  std::vector<float> scores = Scores(CountFeatures(mail));
  const std::size_t best = IndexOfHighest(scores);
  const double confidence = ProbabilityOf(best, scores, sharpness);
  scores[best] = std::numeric_limits<float>::lowest();
  return {labels[best], confidence, labels[IndexOfHighest(scores)]};
}

std::vector<float> Model::Scores(const std::vector<FeatureCount>& counts) const {
  // Summed as integers, since an emulator computes each floating-point step in software.
  constexpr float kValueScale = 1 << 24;
  std::vector<std::int64_t> sums(labels.size());
  for (const WeightedFeature& feature : vocabulary.Weigh(counts)) {
    const auto value = static_cast<std::int64_t>(feature.value * kValueScale);
    const std::span row = std::span(weights).subspan(feature.index * sums.size(), sums.size());
    std::ranges::transform(row, sums, sums.begin(), [&](std::int64_t weight, std::int64_t sum) {
      return sum + value * weight;
    });
  }
  std::vector<float> scores = biases;
  for (std::size_t label = 0; label < sums.size(); ++label) {
    scores[label] += static_cast<float>(sums[label]) * (kWeightUnit / kValueScale);
  }
  return scores;
}

double ProbabilityOf(std::size_t label, const std::vector<float>& scores, double sharpness) {
  const float highest = scores[IndexOfHighest(scores)];
  double total = 0;
  for (const float score : scores) total += std::exp(sharpness * (score - highest));
  return std::exp(sharpness * (scores[label] - highest)) / total;
}

}  // namespace mailcell::classifier
