// Run by the build: train_default_model MODEL
#include <span>

#include "base/files.h"
#include "base/log.h"
#include "base/classifier/model_file.h"
#include "app/training/training.h"

namespace mailcell {
namespace {

Status TrainDefaultModel(std::span<char*> arguments) {
  if (arguments.size() != 2) return Fail(Code::kUsage, "usage: train_default_model MODEL");
  ASSIGN_OR_RETURN(const std::vector<Example> examples, ShippedExamples());
  ASSIGN_OR_RETURN(const Model model, TrainModel(examples, kShippedLanguage));
  return ReplaceFile(arguments[1], EncodeModel(model));
}

}  // namespace
}  // namespace mailcell

int main(int argc, char** argv) {
  const mailcell::Status status =
      mailcell::TrainDefaultModel({argv, static_cast<std::size_t>(argc)});
  if (!status.ok()) mailcell::Tell(status.error().message);
  return status.ok() ? 0 : 1;
}
