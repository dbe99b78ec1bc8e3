#include "tests/support/mock_model.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "base/json.h"
#include "base/text.h"
#include "tests/support/results.h"
#include "tests/support/smtp.h"

namespace mailcell {
namespace {

std::string AnswerTo(const MockModel::Request& request, const MockModel::Reply& reply) {
  constexpr int kWritten = 20;
  constexpr int kRead = MockModel::kTokensOfAnAnswer - kWritten;
  if (Contains(request.head, "/messages ")) {
    const Json blocks = Json::array(
        {{{"type", "thinking"}, {"thinking", "{}"}}, {{"type", "text"}, {"text", reply.text}}});
    return DumpJson({{"content", blocks},
                     {"stop_reason", reply.truncated ? "max_tokens" : "end_turn"},
                     {"usage", {{"input_tokens", kRead}, {"output_tokens", kWritten}}}});
  }
  const Json choice = {
      {"message", {{"role", "assistant"}, {"content", reply.text}, {"refusal", nullptr}}},
      {"finish_reason", reply.truncated ? "length" : "stop"}};
  return DumpJson({{"choices", Json::array({choice})},
                   {"usage", {{"prompt_tokens", kRead}, {"completion_tokens", kWritten}}}});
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

MockModel::MockModel(std::vector<Reply> script) : script_(std::move(script)) {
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

void MockModel::Serve(const Fd& connection) {
  const std::string whole = host::ReadHttpRequest(connection);
  if (whole.empty()) return;
  const std::size_t head = whole.find("\r\n\r\n") + 4;
  const Request request{whole.substr(0, head), whole.substr(head)};
  std::unique_lock lock(mutex_);
  const Reply& reply = script_.at(std::min(requests_.size(), script_.size() - 1));
  requests_.push_back(request);
  lock.unlock();
  if (reply.status == 0) return AwaitHangUp(connection);
  const std::string body = reply.body.empty() ? AnswerTo(request, reply) : reply.body;
  host::Say(
      connection,
      fmt::format("HTTP/1.1 {} Scripted\r\n{}Connection: close\r\nContent-Length: {}\r\n\r\n{}",
                  reply.status, reply.fields, body.size(), body));
}

}  // namespace mailcell
