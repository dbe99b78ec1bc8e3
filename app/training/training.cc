#include "app/training/training.h"

#include <linear.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <memory>
#include <numeric>
#include <set>
#include <span>
#include <unordered_map>

namespace mailcell::app::training {
namespace {

constexpr std::size_t kFolds = 5;
// With this many trials the remaining folds would add time and little knowledge.
constexpr std::size_t kEnoughTrials = 3000;
// These bound the size of a model, which every cell is sent.
constexpr std::size_t kMaxFeatures = 200'000;
constexpr std::size_t kMaxWeights = 10'000'000;
constexpr std::size_t kMaxLabels = 1000;
constexpr double kMisclassificationCost = 0.35;
constexpr double kOwnWeight = 2;  // Of a label's own examples, against those of all the others.
constexpr double kStoppingTolerance = 0.2;
// A reviewer's word must prevail over the examples that misled the model.
constexpr std::size_t kCopiesOfACorrection = 4;

struct Sample {
  std::size_t label = 0;
  std::size_t fold = 0;
  std::size_t copies = 1;
  classifier::TextDigest fingerprint = 0;
  std::vector<classifier::FeatureCount> counts;
};
using Samples = std::vector<const Sample*>;

// The scores of a sample under a model that did not see it.
struct Trial {
  const Sample* sample = nullptr;
  std::vector<float> scores;
};

// Raises the importance of features that keep to few labels, by how far their spread over the
// labels diverges from that of all features (Kullback-Leibler).
void FavourTellingFeatures(const Samples& samples, std::size_t labels,
                           classifier::Vocabulary& vocabulary) {
  constexpr double kPriorSightings = 4;  // So that one sighting proves little.
  constexpr double kFloor = 0.02;
  constexpr double kPower = 0.3;
  std::vector<std::uint32_t> sightings(vocabulary.ids.size() * labels);
  std::vector<double> usual(labels);
  for (const Sample* sample : samples) {
    for (const classifier::WeightedFeature& feature : vocabulary.Weigh(sample->counts)) {
      ++sightings[feature.index * labels + sample->label];
      ++usual[sample->label];
    }
  }
  const double all = std::accumulate(usual.begin(), usual.end(), 0.0);
  for (std::size_t index = 0; index < vocabulary.ids.size(); ++index) {
    const std::span row = std::span(sightings).subspan(index * labels, labels);
    const double total = std::accumulate(row.begin(), row.end(), kPriorSightings);
    double divergence = 0;
    for (std::size_t label = 0; label < labels; ++label) {
      if (usual[label] == 0) continue;
      const double expected = usual[label] / all;
      const double share = (row[label] + kPriorSightings * expected) / total;
      divergence += share * std::log(share / expected);
    }
    vocabulary.importance[index] *= static_cast<float>(std::pow(divergence + kFloor, kPower));
  }
}

classifier::Vocabulary ChooseVocabulary(const Samples& samples, std::size_t labels) {
  std::unordered_map<classifier::FeatureId, std::uint32_t> seen_in;
  for (const Sample* sample : samples) {
    for (const classifier::FeatureCount& feature : sample->counts) ++seen_in[feature.id];
  }
  // The commonest first. The id settles ties, so that the map's order does not.
  std::vector<std::pair<std::uint32_t, classifier::FeatureId>> kept;
  kept.reserve(seen_in.size());
  for (const auto& [id, count] : seen_in) kept.emplace_back(count, id);
  std::ranges::sort(kept, std::greater());
  kept.resize(std::min({kept.size(), kMaxFeatures, kMaxWeights / labels}));
  std::ranges::sort(kept, {}, [](const auto& each) { return each.second; });

  classifier::Vocabulary vocabulary;
  for (const auto& [count, id] : kept) {
    const double share = (1.0 + count) / (1.0 + static_cast<double>(samples.size()));
    vocabulary.ids.push_back(id);
    vocabulary.importance.push_back(static_cast<float>(std::sqrt(1 - std::log(share))));
  }
  FavourTellingFeatures(samples, labels, vocabulary);
  return vocabulary;
}

// liblinear's form: indices from 1, then the constant feature that carries the bias, then -1.
std::vector<feature_node> RowOf(const Sample& sample, const classifier::Vocabulary& vocabulary) {
  const std::vector<classifier::WeightedFeature> features = vocabulary.Weigh(sample.counts);
  std::vector<feature_node> row;
  row.reserve(features.size() + 2);
  for (const classifier::WeightedFeature& feature : features) {
    row.push_back({static_cast<int>(feature.index) + 1, feature.value});
  }
  row.push_back({static_cast<int>(vocabulary.ids.size()) + 1, 1});
  row.push_back({-1, 0});
  return row;
}

// Sets the weights and the bias that tell `label` from all the others.
void FitLabel(const Samples& samples, std::vector<feature_node*>& rows, std::size_t label,
              classifier::Model& fitted) {
  std::vector<double> targets;
  for (const Sample* sample : samples) {
    targets.insert(targets.end(), sample->copies, sample->label == label ? 1 : -1);
  }
  // A rare label's examples count for more, or the model would seldom dare to name it.
  const auto own = static_cast<double>(std::ranges::count(targets, 1));
  if (own == 0) {
    fitted.biases[label] = -1;
    return;
  }
  const double usual =
      static_cast<double>(targets.size()) / static_cast<double>(fitted.labels.size());
  int own_class = 1;
  double own_weight = kOwnWeight * std::sqrt(usual / own);
  const std::size_t features = fitted.vocabulary.ids.size();
  const problem data{.l = static_cast<int>(rows.size()),
                     .n = static_cast<int>(features) + 1,
                     .y = targets.data(),
                     .x = rows.data(),
                     .bias = 1};
  const parameter settings{.solver_type = L2R_L2LOSS_SVC_DUAL,
                           .eps = kStoppingTolerance,
                           .C = kMisclassificationCost,
                           .nr_weight = 1,
                           .weight_label = &own_class,
                           .weight = &own_weight};
  const auto destroy = [](model* svm) { free_and_destroy_model(&svm); };
  const std::unique_ptr<model, decltype(destroy)> svm(train(&data, &settings), destroy);

  // The weights speak for whichever class liblinear lists first.
  const double sign = svm->label[0];
  for (std::size_t i = 0; i < features; ++i) {
    const double units = std::round(sign * svm->w[i] / classifier::Model::kWeightUnit);
    fitted.weights[i * fitted.labels.size() + label] =
        static_cast<std::int16_t>(std::clamp<double>(units, INT16_MIN, INT16_MAX));
  }
  fitted.biases[label] = static_cast<float>(sign * svm->w[features]);
}

classifier::Model Fit(const Samples& samples, const std::vector<std::string>& labels) {
  classifier::Model fitted{.labels = labels,
                           .vocabulary = ChooseVocabulary(samples, labels.size())};
  fitted.weights.resize(fitted.vocabulary.ids.size() * labels.size());
  fitted.biases.resize(labels.size());
  std::vector<std::vector<feature_node>> rows;
  std::vector<feature_node*> row_starts;
  rows.reserve(samples.size());
  for (const Sample* sample : samples) {
    row_starts.insert(row_starts.end(), sample->copies,
                      rows.emplace_back(RowOf(*sample, fitted.vocabulary)).data());
  }
  for (std::size_t label = 0; label < labels.size(); ++label) {
    FitLabel(samples, row_starts, label, fitted);
  }
  return fitted;
}

std::vector<Trial> CrossValidate(const Samples& samples, const std::vector<std::string>& labels) {
  std::vector<Trial> trials;
  for (std::size_t fold = 0; fold < kFolds && trials.size() < kEnoughTrials; ++fold) {
    Samples seen;
    Samples unseen;
    for (const Sample* sample : samples) (sample->fold == fold ? unseen : seen).push_back(sample);
    if (seen.empty() || unseen.empty()) continue;
    const classifier::Model fitted = Fit(seen, labels);
    for (const Sample* sample : unseen) {
      trials.push_back({sample, fitted.Scores(sample->counts)});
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
      sum += std::log(classifier::ProbabilityOf(trial.sample->label, trial.scores, sharpness));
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
  std::set<std::string> labels;
  for (const Example& example : examples) labels.insert(example.label);
  for (const std::string& label : labels) RETURN_IF_ERROR(CheckLabel(label));
  if (labels.size() < 2) {
    return Fail(Code::kMalformed, "training needs examples of at least two labels");
  }
  if (labels.size() > kMaxLabels) {
    return Fail(Code::kTooLarge, "the examples have {} labels, and a model takes at most {}",
                labels.size(), kMaxLabels);
  }
  return std::vector(labels.begin(), labels.end());
}

// Sorted by fingerprint. Each label is cut into equal folds in that order, so every fold is like
// the whole, and more data leaves most examples in the fold where they were. Copies of a text share
// a fold, or one would give the other away.
std::vector<Sample> SamplesOf(const std::vector<Example>& examples,
                              const std::vector<std::string>& labels) {
  std::vector<Sample> samples;
  std::vector<std::size_t> sizes(labels.size());
  for (const Example& example : examples) {
    const auto label =
        static_cast<std::size_t>(std::ranges::lower_bound(labels, example.label) - labels.begin());
    const MailView view = example.View();
    samples.push_back({.label = label,
                       .copies = example.corrected ? kCopiesOfACorrection : 1,
                       .fingerprint = classifier::FingerprintOf(view),
                       .counts = classifier::CountFeatures(view)});
    samples.back().counts.shrink_to_fit();
    ++sizes[label];
  }
  std::ranges::stable_sort(samples, {}, &Sample::fingerprint);
  std::vector<std::size_t> dealt(labels.size());
  const Sample* last = nullptr;
  for (Sample& sample : samples) {
    const std::size_t size = sizes[sample.label];
    const std::size_t rank = dealt[sample.label]++;
    sample.fold = size < kFolds ? (sample.label + rank) % kFolds : rank * kFolds / size;
    if (last != nullptr && last->fingerprint == sample.fingerprint) sample.fold = last->fold;
    last = &sample;
  }
  return samples;
}

classifier::TrainingRecord RecordOf(const std::vector<Sample>& samples,
                                    const std::vector<Trial>& trials) {
  classifier::TrainingRecord record{.outcomes =
                                        std::vector(samples.size(), classifier::Outcome::kUntried)};
  for (const Sample& sample : samples) record.fingerprints.push_back(sample.fingerprint);
  for (const Trial& trial : trials) {
    record.outcomes[static_cast<std::size_t>(trial.sample - samples.data())] =
        classifier::IndexOfHighest(trial.scores) == trial.sample->label
            ? classifier::Outcome::kRight
            : classifier::Outcome::kWrong;
  }
  return record;
}

}  // namespace

Result<classifier::Model> TrainModel(const std::vector<Example>& examples,
                                     std::string_view language) {
  ASSIGN_OR_RETURN(const std::vector<std::string> labels, LabelsOf(examples));
  const std::vector<Sample> samples = SamplesOf(examples, labels);
  Samples all;
  for (const Sample& sample : samples) all.push_back(&sample);

  set_print_string_function([](const char*) {});
  std::srand(1);
  classifier::Model fitted = Fit(all, labels);
  const std::vector<Trial> trials = CrossValidate(all, labels);
  fitted.language = language;
  fitted.sharpness = BestSharpness(trials);
  fitted.record = RecordOf(samples, trials);
  return fitted;
}

}  // namespace mailcell::app::training
