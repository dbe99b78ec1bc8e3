#include "tests/support/mock_model.h"

#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

#include "base/json.h"
#include "base/text.h"
#include "tests/support/results.h"
#include "tests/support/smtp.h"

namespace mailcell {
namespace {

constexpr int kWritten = 20;

// The rules are those of "Supported schemas" in OpenAI's guide to structured outputs, and the one
// about first keys that its API adds.
class StrictSchema {
 public:
  explicit StrictSchema(const Json& root) {
    Require(root.value("type", "") == "object" && !root.contains("anyOf"), "the root is no object");
    Visit(root, 0);
    Require(properties_ <= 5000 && choices_ <= 1000 && characters_ <= 120'000, "it is too large");
  }
  const std::string& fault() const { return fault_; }

 private:
  void Require(bool holds, const char* otherwise) {
    if (!holds) fault_ = otherwise;
  }

  void Visit(const Json& schema, int depth) {
    const std::set<std::string> known{"type",  "enum",     "anyOf",       "properties",
                                      "items", "required", "description", "additionalProperties"};
    for (const auto& member : schema.items())
      Require(known.contains(member.key()), "a keyword is not permitted");
    Require(schema.contains("type") != schema.contains("anyOf"), "a type is missing");
    if (schema.value("type", "") == "object") VisitObject(schema, depth + 1);
    if (schema.value("type", "") == "array") Visit(schema.at("items"), depth + 1);
    for (const Json& word : schema.value("enum", Json::array())) {
      ++choices_;
      characters_ += word.get<std::string>().size();
    }
    std::set<std::string> firsts;
    for (const Json& choice : schema.value("anyOf", Json::array())) {
      Visit(choice, depth);
      const auto first = choice.at("properties").begin();
      Require(firsts.insert(first.key() + first->dump()).second, "choices share their first key");
    }
  }

  void VisitObject(const Json& schema, int depth) {
    Require(depth <= 10, "it is nested too deeply");
    Require(!schema.value("additionalProperties", true), "additionalProperties must be false");
    const auto required = schema.value("required", std::set<std::string>());
    for (const auto& member : schema.at("properties").items()) {
      ++properties_;
      characters_ += member.key().size();
      Require(required.contains(member.key()), "every property must be required");
      Visit(member.value(), depth);
    }
  }

  std::string fault_;
  std::size_t properties_ = 0;
  std::size_t choices_ = 0;
  std::size_t characters_ = 0;
};

std::string FaultOfSchema(const MockModel::Request& request) {
  const Json format =
      Json::parse(request.body)
          .value(Json::json_pointer("/response_format/json_schema"), Json::object());
  return format.value("strict", false) ? StrictSchema(format.at("schema")).fault() : "";
}

int MockTokens(std::string_view text) {
  return static_cast<int>(Split(text, ' ').size()) +
         static_cast<int>(std::ranges::count_if(text, IsDigit));
}

std::string AnswerTo(const MockModel::Request& request, const MockModel::Reply& reply, int read) {
  if (Contains(request.head, "/messages ")) {
    const Json blocks = Json::array(
        {{{"type", "thinking"}, {"thinking", "{}"}}, {{"type", "text"}, {"text", reply.text}}});
    return DumpJson({{"content", blocks},
                     {"stop_reason", reply.truncated ? "max_tokens" : "end_turn"},
                     {"usage", {{"input_tokens", read}, {"output_tokens", kWritten}}}});
  }
  const Json choice = {
      {"message", {{"role", "assistant"}, {"content", reply.text}, {"refusal", nullptr}}},
      {"finish_reason", reply.truncated ? "length" : "stop"}};
  return DumpJson({{"choices", Json::array({choice})},
                   {"usage", {{"prompt_tokens", read}, {"completion_tokens", kWritten}}}});
}

}  // namespace

std::vector<std::string> MockModel::Request::Turns() const {
  const Json request = Json::parse(body);
  std::vector<std::string> turns;
  for (const Json& message : request.at("messages")) {
    if (message.at("role") != "system") turns.push_back(message.at("content").get<std::string>());
  }
  return turns;
}

MockModel::Reply MockModel::Runs(std::string_view command) {
  return Says(DumpJson({{"tool", "shell"}, {"command", command}}));
}

MockModel::Reply MockModel::Finishes(std::string_view reply, std::string_view category) {
  return Says(DumpJson({{"tool", "finish"},
                        {"category", category},
                        {"summary", "The model's summary."},
                        {"reply", reply}}));
}

MockModel::MockModel(std::vector<Reply> script) : MockModel(std::move(script), {}) {}

MockModel::MockModel(std::vector<Reply> script, Reading reading)
    : script_(std::move(script)), reading_(reading) {
  listener_ = Must(host::Listener::Start([this](const Fd& connection) {
    Serve(connection);
    return "";
  }));
}

std::string MockModel::url() const { return fmt::format("http://{}/v1", listener_->authority()); }

std::string MockModel::Table() const {
  return fmt::format("[model]\nurl = '{}'\nname = 'mock'\nretry_delay = '10ms'\n", url());
}

std::vector<MockModel::Request> MockModel::requests() const {
  const std::lock_guard lock(mutex_);
  return requests_;
}

// The oldest turns go first, and then the middle of the last.
int MockModel::Read(const Request& request) {
  if (reading_.context == 0) return kTokensOfAnAnswer - kWritten;
  const Json body = Json::parse(request.body);
  const std::string system =
      body.contains("system") ? body["system"][0]["text"] : body["messages"][0]["content"];
  std::vector<std::string> turns = request.Turns();
  const auto prompt = [&] { return system + ' ' + Join(turns, " "); };
  while (turns.size() > 1 && MockTokens(prompt()) > reading_.context) turns.erase(turns.begin());
  const std::string kept = prompt();
  const std::string cached(kept.begin(), std::ranges::mismatch(kept, cached_).in1);
  cached_ = kept;
  return std::min(MockTokens(kept), reading_.context) -
         (reading_.counts_cached ? 0 : MockTokens(cached));
}

void MockModel::Serve(const Fd& connection) {
  const std::string whole = host::ReadHttpRequest(connection);
  if (whole.empty()) return;
  const std::size_t head = whole.find("\r\n\r\n") + 4;
  const Request request{whole.substr(0, head), whole.substr(head)};
  std::unique_lock lock(mutex_);
  Reply reply = script_.at(std::min(requests_.size(), script_.size() - 1));
  requests_.push_back(request);
  const int read = Read(request);
  lock.unlock();
  if (const std::string fault = FaultOfSchema(request); !fault.empty()) {
    reply = {.status = 400,
             .body = DumpJson({{"error", {{"message", "Invalid schema: " + fault}}}})};
  }
  if (reply.status == 0) return AwaitHangUp(connection);
  const std::string body = reply.body.empty() ? AnswerTo(request, reply, read) : reply.body;
  host::Say(
      connection,
      fmt::format("HTTP/1.1 {} Scripted\r\n{}Connection: close\r\nContent-Length: {}\r\n\r\n{}",
                  reply.status, reply.fields, body.size(), body));
}

}  // namespace mailcell
