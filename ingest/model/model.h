// A linear text classifier. Any thread may use one.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/model/features.h"

namespace mailcell {

struct Prediction {
  std::string label;
  double confidence = 0;  // How often such a prediction was right in cross-validation.
  std::string runner_up;
};

struct Model {
  // Weights are stored in fixed point, which halves the model and is cheap under emulation.
  static constexpr float kWeightUnit = 1.0F / 2048;

  std::string language;             // Of the training text, as a BCP 47 tag.
  std::vector<std::string> labels;  // At least two.
  Vocabulary vocabulary;
  std::vector<std::int16_t> weights;  // For each feature in turn, one for each label.
  std::vector<float> biases;          // One for each label.
  float sharpness = 1;                // Multiplies the scores before they become probabilities.

  // Both arguments must be valid UTF-8.
  Prediction Predict(std::string_view subject, std::string_view text) const;
  // One for each label; the highest wins.
  std::vector<float> Scores(const std::vector<FeatureCount>& counts) const;
};

// The softmax of `scores` times `sharpness`, for one label.
double ProbabilityOf(std::size_t label, const std::vector<float>& scores, double sharpness);

}  // namespace mailcell
