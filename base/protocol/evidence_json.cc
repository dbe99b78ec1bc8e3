#include "base/protocol/evidence_json.h"

#include <cmath>

#include "base/protocol/json_lists.h"

namespace mailcell::inline protocol {
namespace {

constexpr std::size_t kCallNameBytes = 128;
constexpr std::size_t kMaxArguments = 32;
constexpr std::size_t kMaxArgumentBytes = 16 << 10;

}  // namespace

Json ToJson(const Signature& signature) {
  Json parameters = Json::array();
  for (const Parameter& parameter : signature.parameters) {
    Json& json = parameters.emplace_back();
    json["name"] = parameter.name;
    json["type"] = Name(parameter.type);
    json["description"] = parameter.description;
    json["min"] = parameter.min;
    json["max"] = parameter.max;
    json["choices"] = parameter.choices;
  }
  return {
      {"name", signature.name}, {"description", signature.description}, {"parameters", parameters}};
}

void Read(JsonReader json, Signature& signature) {
  signature.name = json.String("name");
  signature.description = json.String("description");
  for (JsonReader& parameter : json.Objects("parameters")) {
    signature.parameters.push_back({.name = parameter.String("name"),
                                    .type = parameter.OneOf<ArgumentType>("type"),
                                    .description = parameter.String("description"),
                                    .min = parameter.Integer("min"),
                                    .max = parameter.Integer("max"),
                                    .choices = parameter.Strings("choices")});
  }
}

Json ToJson(const Call& call) {
  Json args = Json::object();
  for (const auto& [name, value] : call.args) {
    Json& member = args[name];
    std::visit([&](const auto& held) { member = held; }, value);
  }
  return {{"name", call.name}, {"args", args}};
}

void Read(JsonReader json, Call& call) {
  call.name = json.String("name", kCallNameBytes);
  const Json& args = json.Member("args");
  if (!args.is_object() || args.size() > kMaxArguments) {
    return json.Refuse("args", "an object of a few arguments");
  }
  JsonReader reader = json.Object("args");
  for (auto arg = args.begin(); arg != args.end(); ++arg) {
    const std::string& name = arg.key();
    if (name.size() > kCallNameBytes) return json.Refuse("args", "an object with short names");
    if (arg->is_boolean()) {
      call.args[name] = arg->get<bool>();
    } else if (arg->is_number_integer()) {
      call.args[name] = reader.Integer(name);
    } else if (arg->is_string() && arg->get_ref<const std::string&>().size() <= kMaxArgumentBytes) {
      call.args[name] = reader.String(name);
    } else {
      reader.Refuse(name, "a short string, a whole number, true or false");
    }
  }
}

Json ToJson(const Rows& rows) {
  return {{"columns", rows.columns}, {"rows", rows.values}, {"truncated", rows.truncated}};
}

void Read(JsonReader json, Rows& rows) {
  rows.columns = json.Strings("columns");
  rows.truncated = json.Bool("truncated");
  const Json& values = json.Member("rows");
  if (!values.is_array()) return json.Refuse("rows", "a list");
  for (const Json& row : values) {
    if (!row.is_array() || row.size() != rows.columns.size()) return json.Refuse("rows", "a table");
    std::vector<std::string>& cells = rows.values.emplace_back();
    for (const Json& cell : row) {
      if (!cell.is_string()) return json.Refuse("rows", "a table of strings");
      cells.push_back(cell.get<std::string>());
    }
  }
}

Json ToJson(const Passage& passage) {
  return {{"id", passage.id},
          {"kind", Name(passage.kind)},
          {"source", passage.source},
          {"text", passage.text},
          {"relevance", std::round(passage.relevance * 1000) / 1000},
          {"cited", passage.cited}};
}

void Read(JsonReader json, Passage& passage) {
  passage = {.id = json.String("id"),
             .kind = json.OneOf<PassageKind>("kind"),
             .source = json.String("source"),
             .text = json.String("text"),
             .relevance = json.Number("relevance", 0, 1),
             .cited = json.Bool("cited")};
}

Json ToJson(const ThreadEntry& entry) {
  return {{"at", entry.at.time_since_epoch().count()}, {"ours", entry.ours}, {"text", entry.text}};
}

void Read(JsonReader json, ThreadEntry& entry) {
  entry = {.at = Timestamp(Duration(json.Integer("at"))),
           .ours = json.Bool("ours"),
           .text = json.String("text")};
}

Json ToJson(const LookupRecord& record) {
  Json json = ToJson(record.call);
  json.update(ToJson(record.rows));
  json["error"] = record.error;
  return json;
}

void Read(JsonReader json, LookupRecord& record) {
  Read(json, record.call);
  Read(json, record.rows);
  record.error = json.String("error");
}

Json ToJson(const Evidence& evidence) {
  return {{"lookups", ListToJson(evidence.lookups)},
          {"passages", ListToJson(evidence.passages)},
          {"refused_actions", evidence.refused_actions}};
}

void Read(JsonReader json, Evidence& evidence) {
  ReadList(json, "lookups", evidence.lookups);
  ReadList(json, "passages", evidence.passages);
  if (json.Has("refused_actions")) evidence.refused_actions = json.Strings("refused_actions");
}

}  // namespace mailcell::inline protocol
