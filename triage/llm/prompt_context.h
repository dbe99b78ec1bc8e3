// What the host tells the model about its job. None of it is a cell's text.
#pragma once

#include <string>
#include <vector>

#include "base/json.h"
#include "base/protocol/calls.h"

namespace mailcell::triage::llm {

struct PromptContext {
  std::string team;  // The mailbox's name, or its address.
  std::string voice;
  std::vector<std::string> categories;
  std::vector<Signature> lookups;
  std::vector<Signature> actions;
  std::string sql_schema;  // Empty unless the model may write SQL.
  bool has_library = false;
  std::size_t suggestions = 0;  // How many actions the built-in model proposed.
  // For an alternative: the actions that earlier resolutions of this mail have.
  std::vector<std::string> tried_actions;
};

enum class Steps { kAny, kFinishOnly };

// The same for every message of a mailbox, so that a server can keep it in its prompt cache.
std::string SystemPrompt(const PromptContext& brief, Steps steps);
// The JSON Schema of the model's next turn. A server may ignore it, so nothing relies on it.
Json StepSchema(const PromptContext& brief, Steps steps);

}  // namespace mailcell::triage::llm
