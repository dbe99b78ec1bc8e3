// What the host and the agent's loop say to each other about a language model.
#pragma once

#include <string>
#include <vector>

#include "base/json.h"

namespace mailcell {

// Asks the guest to improve on the built-in model's result.
struct Consultation {
  std::string hint;            // A reviewer's, for a redraft.
  std::string previous_draft;  // What the hint speaks of.
};

struct Turn {
  bool from_model = false;
  std::string text;
};

// The conversation so far. It is all that a guest contributes to a request to the model.
struct ChatRequest {
  std::vector<Turn> turns;
};

Json ToJson(const Consultation& consultation);
Json ToJson(const ChatRequest& request);
void Read(JsonReader json, Consultation& consultation);
void Read(JsonReader json, ChatRequest& request);

}  // namespace mailcell
