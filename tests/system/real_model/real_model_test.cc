// Needs a model's server, so ctest leaves it out. docs/models.md tells how to run it.
#include <cstdlib>

#include "app/config/config.h"
#include "base/files.h"
#include "base/process.h"
#include "tests/support/results.h"
#include "triage/llm/language_model.h"

namespace mailcell::triage::llm {
namespace {

using testing::HasSubstr;

std::string Variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr) throw std::runtime_error(fmt::format("{} is not set", name));
  return value;
}

std::string Configuration() {
  return fmt::format(
      "[sandbox]\ndeadline = '20m'\n[model]\nurl = '{}'\nname = '{}'\ntime = '15m'\n"
      "answer_tokens = 300\n",
      Variable("MAILCELL_MODEL_URL"), Variable("MAILCELL_MODEL_NAME"));
}

TEST(RealModel, TakesTheSchema) {
  const ModelSettings settings = Must(app::ParseConfig(Configuration(), "m.toml")).triage.model;
  EXPECT_THAT(Must(ProbeModel(settings)), HasSubstr("takes a response schema"));
}

TEST(RealModel, DraftsThroughACell) {
  const TemporaryDirectory folder = Must(TemporaryDirectory::Make());
  const std::string config = folder.path() + "/mailcell.toml";
  Must(ReplaceFile(config, Configuration()));
  const std::string program = MAILCELL_BUILD_DIR "/mailcell";
  const std::string mail = MAILCELL_SOURCE_DIR "/packaging/samples/1-where-is-my-order.eml";
  const std::string report = Must(
      OutputOf({.argv = {program, "scan", "--config", config, mail}}, std::chrono::minutes(30)));
  EXPECT_THAT(report, HasSubstr("written by the language model"));
}

}  // namespace
}  // namespace mailcell::triage::llm
