#include "ingest/agent/loop/step.h"

#include <nlohmann/json.hpp>

#include "base/protocol/record_json.h"
#include "base/text.h"

namespace mailcell::ingest::agent::loop {
namespace {

constexpr std::size_t kMaxInputBytes = 8 << 10;
constexpr std::size_t kMaxWordBytes = 64;
constexpr std::size_t kMaxSummaryBytes = 600;
constexpr std::size_t kMaxReplyBytes = kMaxDraftBytes / 2;

// From the first brace to its partner, or nothing.
std::string FirstObject(std::string_view text) {
  constexpr std::string_view kEndOfThought = "</think>";
  if (const std::size_t end = text.find(kEndOfThought);
      end != std::string_view::npos && !Trim(text).starts_with('{')) {
    text.remove_prefix(end + kEndOfThought.size());
  }
  std::string object;
  int depth = 0;
  bool in_string = false;
  bool escaped = false;
  for (const char c : text.substr(std::min(text.find('{'), text.size()))) {
    const bool raw_control = in_string && IsSpace(c) && c != ' ';
    object += raw_control ? fmt::format("\\u{:04x}", static_cast<int>(c)) : std::string(1, c);
    if (std::exchange(escaped, false)) continue;
    escaped = in_string && c == '\\';
    if (c == '"') in_string = !in_string;
    if (!in_string && c == '{') ++depth;
    if (!in_string && c == '}' && --depth == 0) return object;
  }
  return {};
}

// Only the schema needs these levels, and a model that is not held to it may leave them out.
void Unwrap(Json& object, const char* key) {
  if (object.contains(key) && object[key].is_object()) object.update(Json(object[key]));
}

// These two read optional members, where a wrong type is not worth another step.
std::string TextIn(JsonReader& json, std::string_view key, std::size_t max_bytes) {
  return json.Member(key).is_string() ? CollapseSpace(json.String(key, max_bytes)) : "";
}

std::vector<std::string> IdsIn(const JsonReader& json, std::string_view key) {
  std::vector<std::string> ids;
  for (const Json& id : json.Member(key)) {  // A lone string iterates as a list of one.
    if (id.is_string()) ids.push_back(id.get<std::string>());
  }
  return ids;
}

Finish ReadFinish(JsonReader& json) {
  Finish finish{.category = ToLower(TextIn(json, "category", kMaxWordBytes)),
                .summary = TextIn(json, "summary", kMaxSummaryBytes),
                .reply = json.Has("reply") ? json.String("reply") : "",
                .urgency = FromName<Urgency>(ToLower(TextIn(json, "urgency", kMaxWordBytes))),
                .accepted = IdsIn(json, "accept"),
                .cited = IdsIn(json, "cited")};
  if (finish.reply.size() > kMaxReplyBytes) json.Refuse("reply", "short enough");
  return finish;
}

}  // namespace

Result<Step> ParseStep(std::string_view answer) {
  Result<Json> object = ParseJson(FirstObject(answer));
  if (!object.ok()) return Fail(Code::kMalformed, "that is not one valid JSON object");
  Unwrap(*object, "step");
  Unwrap(*object, "call");
  if (!object->contains("args")) (*object)["args"] = Json::object();
  Status status;
  JsonReader json(*object, status);
  Step step{.tool = json.OneOf<Tool>("tool")};
  switch (step.tool) {
    case Tool::kRead:
      step.input = json.String("name", kMaxInputBytes);
      if (json.Member("offset").is_number_unsigned()) step.offset = json.Count("offset");
      break;
    case Tool::kShell:
      step.input = json.String("command");
      if (step.input.size() > kMaxInputBytes) json.Refuse("command", "short enough");
      break;
    case Tool::kSearch:
    case Tool::kSql:
      step.input = json.String("query");
      if (step.input.size() > kMaxInputBytes) json.Refuse("query", "short enough");
      break;
    case Tool::kLookup:
    case Tool::kPropose:
      Read(json, step.call);
      break;
    case Tool::kFinish:
      step.finish = ReadFinish(json);
      break;
    case Tool::kThread:
      break;
  }
  RETURN_IF_ERROR(status);
  return step;
}

}  // namespace mailcell::ingest::agent::loop
