#include "base/protocol/broker.h"

#include <nlohmann/json.hpp>

#include "base/mapped.h"
#include "base/protocol/record_json.h"

namespace mailcell::inline protocol {
namespace {

constexpr std::size_t kMaxQueryBytes = 8 << 10;

enum class Ask { kSearch, kThread, kLookUp, kQuery, kPropose, kChat, kNote };
constexpr auto NamesOf(Ask) {
  return std::array{"search", "thread", "look_up", "query", "propose", "chat", "note"};
}

Json Refusal(const Error& error) {
  return {{"error", error.message}, {"code", static_cast<unsigned>(error.code)}};
}

Json Answer(const Status& status) { return status.ok() ? Json::object() : Refusal(status.error()); }
Json Answer(const Result<Rows>& rows) { return rows.ok() ? ToJson(*rows) : Refusal(rows.error()); }
Json Answer(const Result<std::string>& text) {
  return text.ok() ? Json{{"text", *text}} : Refusal(text.error());
}
template <typename Item>
Json Answer(const Result<std::vector<Item>>& items) {
  return items.ok() ? Json{{"items", Mapped(*items, ToJson<Item>)}} : Refusal(items.error());
}

Result<Json> Dispatch(Broker& broker, const Json& request) {
  Status status;
  JsonReader json(request, status);
  const Ask ask = json.OneOf<Ask>("ask");
  std::string query;
  Call call;
  ChatRequest chat;
  ToolUse use;
  if (ask == Ask::kSearch || ask == Ask::kQuery) query = json.String("query", kMaxQueryBytes);
  if (ask == Ask::kLookUp || ask == Ask::kPropose) Read(json, call);
  if (ask == Ask::kChat) Read(json, chat);
  if (ask == Ask::kNote) Read(json, use);
  RETURN_IF_ERROR(status);
  switch (ask) {
    case Ask::kSearch:
      return Answer(broker.Search(query));
    case Ask::kThread:
      return Answer(broker.Thread());
    case Ask::kLookUp:
      return Answer(broker.LookUp(call));
    case Ask::kQuery:
      return Answer(broker.Query(query));
    case Ask::kPropose:
      return Answer(broker.Propose(call));
    case Ask::kChat:
      return Answer(broker.Chat(chat));
    case Ask::kNote:
      break;
  }
  return Answer(broker.Note(use));
}

Result<Json> Request(const RemoteBroker::Exchange& exchange, Ask ask, Json request) {
  request["ask"] = Name(ask);
  ASSIGN_OR_RETURN(const std::string text, exchange(DumpJson(request)));
  ASSIGN_OR_RETURN(Json answer, ParseJson(text));
  Status status;
  JsonReader json(answer, status);
  if (json.Has("error")) return Error{static_cast<Code>(json.Count("code")), json.String("error")};
  RETURN_IF_ERROR(status);
  return answer;
}

template <typename Item>
Result<std::vector<Item>> ItemsOf(const Result<Json>& answer) {
  RETURN_IF_ERROR(answer);
  Status status;
  std::vector<Item> items;
  for (const JsonReader& json : JsonReader(*answer, status).Objects("items"))
    Read(json, items.emplace_back());
  RETURN_IF_ERROR(status);
  return items;
}

Result<Rows> RowsOf(const Result<Json>& answer) {
  RETURN_IF_ERROR(answer);
  Status status;
  Rows rows;
  Read(JsonReader(*answer, status), rows);
  RETURN_IF_ERROR(status);
  return rows;
}

Status StatusOf(const Result<Json>& answer) { return answer.ok() ? Status() : answer.error(); }

}  // namespace

Result<std::string> AnswerRequest(Broker& broker, std::string_view request) {
  ASSIGN_OR_RETURN(const Json parsed, ParseJson(request));
  ASSIGN_OR_RETURN(const Json answer, Dispatch(broker, parsed));
  return DumpJson(answer);
}

Result<std::vector<Passage>> RemoteBroker::Search(const std::string& query) {
  return ItemsOf<Passage>(Request(exchange_, Ask::kSearch, {{"query", query}}));
}

Result<std::vector<ThreadEntry>> RemoteBroker::Thread() {
  return ItemsOf<ThreadEntry>(Request(exchange_, Ask::kThread, Json::object()));
}

Result<Rows> RemoteBroker::LookUp(const Call& call) {
  return RowsOf(Request(exchange_, Ask::kLookUp, ToJson(call)));
}

Result<Rows> RemoteBroker::Query(const std::string& sql) {
  return RowsOf(Request(exchange_, Ask::kQuery, {{"query", sql}}));
}

Status RemoteBroker::Propose(const Call& action) {
  return StatusOf(Request(exchange_, Ask::kPropose, ToJson(action)));
}

Result<std::string> RemoteBroker::Chat(const ChatRequest& request) {
  ASSIGN_OR_RETURN(const Json answer, Request(exchange_, Ask::kChat, ToJson(request)));
  Status status;
  std::string text = JsonReader(answer, status).String("text");
  RETURN_IF_ERROR(status);
  return text;
}

Status RemoteBroker::Note(const ToolUse& use) {
  return StatusOf(Request(exchange_, Ask::kNote, ToJson(use)));
}

}  // namespace mailcell::inline protocol
