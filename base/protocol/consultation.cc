#include "base/protocol/consultation.h"

#include "base/protocol/evidence_json.h"
#include "base/protocol/json_lists.h"

namespace mailcell::inline protocol {

std::string SuggestionId(std::size_t index) { return fmt::format("A{}", index + 1); }

Json ToJson(const Consultation& consultation) {
  return {{"hint", consultation.hint},
          {"previous_draft", consultation.previous_draft},
          {"suggestions", ListToJson(consultation.suggestions)},
          {"categories", consultation.categories},
          {"steps", consultation.steps},
          {"room_bytes", consultation.room_bytes}};
}

void Read(JsonReader json, Consultation& consultation) {
  consultation.hint = json.String("hint");
  consultation.previous_draft = json.String("previous_draft");
  ReadList(json, "suggestions", consultation.suggestions);
  consultation.categories = json.Strings("categories");
  consultation.steps = json.Integer("steps");
  consultation.room_bytes = json.Count("room_bytes");
}

Json ToJson(const ChatRequest& request) {
  Json turns = Json::array();
  for (const Turn& turn : request.turns) {
    turns.push_back({{"from_model", turn.from_model}, {"text", turn.text}});
  }
  return {{"turns", turns}, {"must_finish", request.must_finish}};
}

void Read(JsonReader json, ChatRequest& request) {
  request.must_finish = json.Bool("must_finish");
  for (JsonReader& turn : json.Objects("turns")) {
    request.turns.push_back({turn.Bool("from_model"), turn.String("text")});
  }
}

}  // namespace mailcell::inline protocol
