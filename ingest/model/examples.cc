#include "ingest/model/examples.h"

#include <nlohmann/json.hpp>

#include "base/json.h"
#include "base/text.h"

namespace mailcell {
namespace {

Result<Example> ParseExample(std::string_view line) {
  ASSIGN_OR_RETURN(const Json json, ParseJson(line));
  Status status;
  JsonReader reader(json, status);
  Example example{.label = reader.String("label"), .text = reader.String("text")};
  if (json.contains("subject")) example.subject = reader.String("subject");
  RETURN_IF_ERROR(status);
  return example;
}

}  // namespace

Result<std::vector<Example>> ParseExamples(std::string_view json_lines) {
  std::vector<Example> examples;
  for (std::size_t number = 1; !json_lines.empty(); ++number) {
    const std::string_view line = Trim(TakeLine(json_lines));
    if (line.empty()) continue;
    Result<Example> example = ParseExample(line);
    if (!example.ok()) return example.error().In(fmt::format("line {}", number));
    examples.push_back(*std::move(example));
  }
  return examples;
}

}  // namespace mailcell
