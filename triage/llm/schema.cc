// Only keywords that every server knows are used. Bounds are checked by the broker.
#include <nlohmann/json.hpp>

#include "base/protocol/consultation.h"
#include "base/protocol/triage.h"
#include "triage/llm/prompt_context.h"

namespace mailcell::triage::llm {
namespace {

Json Typed(std::string_view type) { return {{"type", type}}; }
Json OneOf(const std::vector<std::string>& words) { return {{"type", "string"}, {"enum", words}}; }
Json Exactly(std::string_view word) { return OneOf({std::string(word)}); }
Json ListOf(const Json& item) { return {{"type", "array"}, {"items", item}}; }

// A constrained model writes the members in this order.
Json ObjectOf(const Json& members) {
  Json required = Json::array();
  for (const auto& member : members.items()) required.push_back(member.key());
  return {{"type", "object"},
          {"properties", members},
          {"required", required},
          {"additionalProperties", false}};
}

Json StepOf(Tool tool, const Json& fields = Json::object()) {
  Json members = {{"tool", Exactly(Name(tool))}};
  members.update(fields);
  return ObjectOf(members);
}

// OpenAI wants the choices of an anyOf to differ in their first member, so each tool is one choice
// and each of its calls a choice within it.
Json CallsOf(Tool tool, const std::vector<Signature>& signatures) {
  Json calls = Json::array();
  for (const Signature& signature : signatures) {
    Json args = Json::object();
    for (const Parameter& parameter : signature.parameters) {
      args[parameter.name] =
          parameter.choices.empty() ? Typed(Name(parameter.type)) : OneOf(parameter.choices);
    }
    calls.push_back(ObjectOf({{"name", Exactly(signature.name)}, {"args", ObjectOf(args)}}));
  }
  return StepOf(tool, {{"call", {{"anyOf", calls}}}});
}

Json Finish(const PromptContext& brief) {
  const auto urgencies = NamesOf(Urgency{});
  Json fields = {{"summary", Typed("string")},
                 {"category", OneOf(brief.categories)},
                 {"urgency", OneOf({urgencies.begin(), urgencies.end()})}};
  std::vector<std::string> ids(brief.suggestions);
  for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = SuggestionId(i);
  if (!ids.empty()) fields["accept"] = ListOf(OneOf(ids));
  fields["reply"] = Typed("string");
  if (brief.has_library) fields["cited"] = ListOf(Typed("string"));
  return StepOf(Tool::kFinish, fields);
}

Json AnyStep(const PromptContext& brief) {
  const Json text = Typed("string");
  Json choices = Json::array({Finish(brief),
                              StepOf(Tool::kRead, {{"name", text}, {"offset", Typed("integer")}}),
                              StepOf(Tool::kShell, {{"command", text}}), StepOf(Tool::kThread)});
  if (brief.has_library) choices.push_back(StepOf(Tool::kSearch, {{"query", text}}));
  if (!brief.sql_schema.empty()) choices.push_back(StepOf(Tool::kSql, {{"query", text}}));
  if (!brief.lookups.empty()) choices.push_back(CallsOf(Tool::kLookup, brief.lookups));
  if (!brief.actions.empty()) choices.push_back(CallsOf(Tool::kPropose, brief.actions));
  return {{"anyOf", choices}};
}

}  // namespace

// OpenAI takes no anyOf at the root.
Json StepSchema(const PromptContext& brief, Steps steps) {
  return ObjectOf({{"step", steps == Steps::kFinishOnly ? Finish(brief) : AnyStep(brief)}});
}

}  // namespace mailcell::triage::llm
