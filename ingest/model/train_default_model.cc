// Run by the build: train_default_model MODEL EXAMPLES.jsonl...
#include <span>

#include "base/files.h"
#include "base/log.h"
#include "ingest/model/model_file.h"
#include "ingest/model/training.h"

namespace mailcell {
namespace {

Status TrainDefaultModel(std::span<char*> arguments) {
  if (arguments.size() < 3) {
    return Fail(Code::kUsage, "usage: train_default_model MODEL EXAMPLES.jsonl...");
  }
  std::vector<Example> examples;
  for (const char* path : arguments.subspan(2)) {
    ASSIGN_OR_RETURN(const std::string lines, ReadFile(path));
    const Result<std::vector<Example>> more = ParseExamples(lines);
    if (!more.ok()) return more.error().In(path);
    examples.insert(examples.end(), more->begin(), more->end());
  }
  ASSIGN_OR_RETURN(const Model model, TrainModel(examples, "en"));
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
