#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/protocol/calls.h"
#include "base/protocol/consultation.h"
#include "base/protocol/triage.h"

namespace mailcell::ingest::agent::loop {

struct Finish {
  std::string category;
  std::string summary;
  std::string reply;
  std::optional<Urgency> urgency;
  std::vector<std::string> accepted;  // Ids of suggestions.
  std::vector<std::string> cited;     // Ids of passages.

  bool operator==(const Finish&) const = default;
};

// One turn of the model's. Only the members that its tool uses are filled.
struct Step {
  Tool tool = Tool::kFinish;
  std::string input;  // The command, the query, or the name of what to read.
  std::size_t offset = 0;
  Call call;
  Finish finish;

  bool operator==(const Step&) const = default;
};

// Forgives what unconstrained models do: thinking aloud, code fences, raw line breaks in strings
// and unknown members. An error's text tells the model what to mend.
Result<Step> ParseStep(std::string_view answer);

}  // namespace mailcell::ingest::agent::loop
