#include "ingest/model/training.h"

#include <linear.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <memory>

#include "base/escape.h"

namespace mailcell {
namespace {

constexpr std::size_t kFolds = 5;
constexpr std::size_t kMaxFeatures = 200'000;  // Bounds the size of a model.
constexpr double kMisclassificationCost = 0.5;
constexpr double kStoppingTolerance = 0.1;

struct Sample {
  std::size_t label = 0;
  std::size_t fold = 0;
  std::vector<FeatureCount> counts;
};
using Samples = std::vector<const Sample*>;

// The scores of a sample under a model that did not see it.
struct Trial {
  std::size_t label = 0;
  std::vector<float> scores;
};

Vocabulary ChooseVocabulary(const Samples& samples) {
  std::vector<FeatureId> all;
  for (const Sample* sample : samples) {
    for (const FeatureCount& feature : sample->counts) all.push_back(feature.id);
  }
  std::vector<FeatureCount> frequencies = Tally(std::move(all));
  for (std::uint32_t rarest = 1; frequencies.size() > kMaxFeatures; ++rarest) {
    std::erase_if(frequencies, [&](const FeatureCount& each) { return each.count <= rarest; });
  }
  Vocabulary vocabulary;
  for (const auto& [id, count] : frequencies) {
    const double share = (1.0 + count) / (1.0 + static_cast<double>(samples.size()));
    vocabulary.ids.push_back(id);
    vocabulary.rarity.push_back(static_cast<float>(1 - std::log(share)));
  }
  return vocabulary;
}

// liblinear's form: indices from 1, then the constant feature that carries the bias, then -1.
std::vector<feature_node> RowOf(const Sample& sample, const Vocabulary& vocabulary) {
  std::vector<feature_node> row;
  for (const WeightedFeature& feature : vocabulary.Weigh(sample.counts)) {
    row.push_back({static_cast<int>(feature.index) + 1, feature.value});
  }
  row.push_back({static_cast<int>(vocabulary.ids.size()) + 1, 1});
  row.push_back({-1, 0});
  return row;
}

// Sets the weights and the bias that tell `label` from all the others.
void FitLabel(const Samples& samples, std::vector<feature_node*>& rows, std::size_t label,
              Model& fitted) {
  std::vector<double> targets;
  for (const Sample* sample : samples) targets.push_back(sample->label == label ? 1 : -1);
  const std::size_t features = fitted.vocabulary.ids.size();
  const problem data{.l = static_cast<int>(rows.size()),
                     .n = static_cast<int>(features) + 1,
                     .y = targets.data(),
                     .x = rows.data(),
                     .bias = 1};
  const parameter settings{
      .solver_type = L2R_L2LOSS_SVC_DUAL, .eps = kStoppingTolerance, .C = kMisclassificationCost};
  const auto destroy = [](model* svm) { free_and_destroy_model(&svm); };
  const std::unique_ptr<model, decltype(destroy)> svm(train(&data, &settings), destroy);

  // The weights speak for whichever class liblinear lists first.
  const double sign = svm->label[0];
  for (std::size_t i = 0; i < features; ++i) {
    const double units = std::round(sign * svm->w[i] / Model::kWeightUnit);
    fitted.weights[i * fitted.labels.size() + label] =
        static_cast<std::int16_t>(std::clamp<double>(units, INT16_MIN, INT16_MAX));
  }
  fitted.biases[label] = static_cast<float>(sign * svm->w[features]);
}

Model Fit(const Samples& samples, const std::vector<std::string>& labels) {
  Model fitted{.labels = labels, .vocabulary = ChooseVocabulary(samples)};
  fitted.weights.resize(fitted.vocabulary.ids.size() * labels.size());
  fitted.biases.resize(labels.size());
  std::vector<std::vector<feature_node>> rows;
  std::vector<feature_node*> row_starts;
  rows.reserve(samples.size());
  for (const Sample* sample : samples) {
    row_starts.push_back(rows.emplace_back(RowOf(*sample, fitted.vocabulary)).data());
  }
  for (std::size_t label = 0; label < labels.size(); ++label) {
    FitLabel(samples, row_starts, label, fitted);
  }
  return fitted;
}

std::vector<Trial> CrossValidate(const Samples& samples, const std::vector<std::string>& labels) {
  std::vector<Trial> trials;
  for (std::size_t fold = 0; fold < kFolds; ++fold) {
    Samples seen;
    Samples unseen;
    for (const Sample* sample : samples) (sample->fold == fold ? unseen : seen).push_back(sample);
    if (unseen.empty()) continue;
    const Model fitted = Fit(seen, labels);
    for (const Sample* sample : unseen) {
      trials.push_back({sample->label, fitted.Scores(sample->counts)});
    }
  }
  return trials;
}

// Temperature scaling: the sharpness under which the true labels are likeliest. The likelihood
// has one peak, so a ternary search finds it.
float BestSharpness(const std::vector<Trial>& trials) {
  const auto log_likelihood = [&](double sharpness) {
    double sum = 0;
    for (const Trial& trial : trials) {
      sum += std::log(ProbabilityOf(trial.label, trial.scores, sharpness));
    }
    return sum;
  };
  double low = 0.1;
  double high = 12;  // A few examples that are all told apart must not give certainty.
  while (high - low > 0.01) {
    const double third = (high - low) / 3;
    if (log_likelihood(low + third) < log_likelihood(high - third)) {
      low += third;
    } else {
      high -= third;
    }
  }
  return static_cast<float>(low);
}

Result<std::vector<std::string>> LabelsOf(const std::vector<Example>& examples) {
  std::map<std::string, std::size_t> sizes;
  for (const Example& example : examples) ++sizes[example.label];
  std::vector<std::string> labels;
  for (const auto& [label, size] : sizes) {
    if (label.empty() || ForTerminalLine(label) != label) {
      return Fail(Code::kMalformed, "the label '{}' is not one plain line of text", label);
    }
    labels.push_back(label);
  }
  if (labels.size() < 2) {
    return Fail(Code::kMalformed, "training needs examples of at least two labels");
  }
  return labels;
}

}  // namespace

Result<Model> TrainModel(const std::vector<Example>& examples, std::string_view language) {
  ASSIGN_OR_RETURN(const std::vector<std::string> labels, LabelsOf(examples));
  // Each label's examples are dealt round the folds, so that every fold is like the whole.
  std::vector<std::size_t> dealt(labels.size());
  std::vector<Sample> samples;
  Samples all;
  samples.reserve(examples.size());
  for (const Example& example : examples) {
    const auto label =
        static_cast<std::size_t>(std::ranges::lower_bound(labels, example.label) - labels.begin());
    samples.push_back(
        {label, (label + dealt[label]++) % kFolds, CountFeatures(example.subject, example.text)});
    all.push_back(&samples.back());
  }

  set_print_string_function([](const char*) {});
  std::srand(1);
  Model fitted = Fit(all, labels);
  fitted.language = language;
  fitted.sharpness = BestSharpness(CrossValidate(all, labels));
  return fitted;
}

}  // namespace mailcell
