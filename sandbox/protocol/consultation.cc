#include "sandbox/protocol/consultation.h"

#include <nlohmann/json.hpp>

namespace mailcell {

Json ToJson(const Consultation& consultation) {
  return {{"hint", consultation.hint}, {"previous_draft", consultation.previous_draft}};
}

void Read(JsonReader json, Consultation& consultation) {
  consultation.hint = json.String("hint");
  consultation.previous_draft = json.String("previous_draft");
}

Json ToJson(const ChatRequest& request) {
  Json turns = Json::array();
  for (const Turn& turn : request.turns) {
    turns.push_back({{"from_model", turn.from_model}, {"text", turn.text}});
  }
  return {{"turns", turns}};
}

void Read(JsonReader json, ChatRequest& request) {
  for (JsonReader& turn : json.Objects("turns")) {
    request.turns.push_back({turn.Bool("from_model"), turn.String("text")});
  }
}

}  // namespace mailcell
