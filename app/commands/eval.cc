#include <nlohmann/json.hpp>

#include "app/commands/command.h"
#include "app/training/evaluation.h"
#include "app/training/local/labelled_data.h"
#include "approval/views/terminal.h"
#include "base/classifier/model_file.h"
#include "base/files.h"
#include "base/json.h"
#include "base/log.h"
#include "base/text.h"

namespace mailcell::app::commands {
namespace {

constexpr std::size_t kShownConfusions = 15;

std::string Percent(double share) { return fmt::format("{:.1f} %", 100 * share); }

std::string AsJson(const training::Evaluation& result, double min_confidence) {
  Json classes = Json::array();
  for (const auto& [label, figures] : result.classes) {
    classes.push_back({{"label", label},
                       {"examples", figures.examples},
                       {"precision", figures.Precision()},
                       {"recall", figures.Recall()},
                       {"f1", figures.F1()}});
  }
  Json confusions = Json::array();
  for (const training::Confusion& each : result.confusions) {
    confusions.push_back(
        {{"label", each.label}, {"predicted", each.predicted}, {"count", each.count}});
  }
  return DumpJsonForTerminal(
             {{"accuracy", result.Accuracy()},
              {"examples", result.examples},
              {"macro_f1", result.MacroF1()},
              {"calibration_error", result.calibration_error},
              {"min_confidence", min_confidence},
              {"sure", training::Share(result.sure, result.examples)},
              {"accuracy_when_sure", training::Share(result.sure_and_right, result.sure)},
              {"trained_on", result.trained_on},
              {"classes", classes},
              {"confusions", confusions}}) +
         '\n';
}

std::string AsText(const training::Evaluation& result, double min_confidence) {
  std::string text = fmt::format(
      "accuracy {} ({} of {}), macro F1 {}, calibration error {}\n"
      "at min_confidence {} it is sure of {}, and right about {} of those\n\n",
      Percent(result.Accuracy()), result.right, result.examples, Percent(result.MacroF1()),
      Percent(result.calibration_error), min_confidence,
      Percent(training::Share(result.sure, result.examples)),
      Percent(training::Share(result.sure_and_right, result.sure)));
  views::Table classes({{"LABEL"}, {"EXAMPLES"}, {"PRECISION"}, {"RECALL"}, {"F1"}});
  for (const auto& [label, figures] : result.classes) {
    classes.AddRow({label, std::to_string(figures.examples), Percent(figures.Precision()),
                    Percent(figures.Recall()), Percent(figures.F1())});
  }
  text += classes.Render(0);
  if (result.confusions.empty()) return text;

  views::Table confusions({{"LABEL"}, {"CONFUSED WITH"}, {"TIMES"}});
  const std::size_t shown = std::min(result.confusions.size(), kShownConfusions);
  for (const training::Confusion& each : std::span(result.confusions).first(shown)) {
    confusions.AddRow({each.label, each.predicted, std::to_string(each.count)});
  }
  text += '\n' + confusions.Render(0);
  if (const std::size_t more = result.confusions.size() - shown; more > 0) {
    text += fmt::format("and {} rarer confusions, which --json lists\n", more);
  }
  return text;
}

void TellOfDistortions(const training::Evaluation& result, const classifier::Model& model) {
  std::vector<std::string> unknown;
  for (const auto& [label, figures] : result.classes) {
    if (std::ranges::count(model.labels, label) == 0) unknown.push_back(label);
  }
  if (!unknown.empty()) {
    Tell("the model lacks these labels, so their examples count as wrong: " + Join(unknown, ", "));
  }
  if (result.trained_on > 0) {
    Tell(fmt::format("the model was trained on {} of these {} texts, which flatters it",
                     result.trained_on, result.examples));
  }
}

class Eval : public Subcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Path("DATA", paths_, training::local::kDataHelp, Need::kRequired);
    arguments.Path("--model", model_, "Else the mailbox's `classifier`, else the shipped model");
    arguments.Value("--mailbox", mailbox_, "Whose model and min_confidence; else the first's");
  }

  Status Run(const std::string& config_flag) override {
    ASSIGN_OR_RETURN(const Config config, LoadConfig(config_flag));
    ASSIGN_OR_RETURN(const intake::Mailbox mailbox, ChooseMailbox(config, mailbox_));
    const triage::DraftingSettings drafting = DraftingOf(config, mailbox.address);
    if (model_.empty()) model_ = drafting.classifier;
    if (model_.empty()) model_ = BesideProgram("support.model");
    ASSIGN_OR_RETURN(const classifier::Model model, classifier::ReadModel(model_));
    ASSIGN_OR_RETURN(const std::vector<training::Example> examples,
                     training::local::ReadLabelledData(paths_, config.sandbox));
    const training::Evaluation result =
        training::Evaluate(model, examples, drafting.min_confidence);
    TellOfDistortions(result, model);
    return Print(json() ? AsJson(result, drafting.min_confidence)
                        : AsText(result, drafting.min_confidence));
  }

 private:
  std::vector<std::string> paths_;
  std::string model_;
  std::string mailbox_;
};

}  // namespace

std::unique_ptr<Subcommand> MakeEval() { return std::make_unique<Eval>(); }

}  // namespace mailcell::app::commands
