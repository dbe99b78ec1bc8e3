#include "tests/support/mock_model.h"

#include <arpa/inet.h>
#include <sys/socket.h>

#include <algorithm>
#include <stdexcept>

#include <nlohmann/json.hpp>

#include "base/json.h"
#include "base/process.h"
#include "base/text.h"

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

Result<MockModel::Request> ReadRequest(const Fd& connection) {
  constexpr std::string_view kLength = "Content-Length: ";
  MockModel::Request request;
  while (!request.head.ends_with("\r\n\r\n")) {
    ASSIGN_OR_RETURN(const std::string byte, ReadUpTo(connection.get(), 1));
    if (byte.empty()) return Fail(Code::kMalformed, "the client left");
    request.head += byte;
  }
  const std::size_t length =
      std::stoul(request.head.substr(request.head.find(kLength) + kLength.size()));
  ASSIGN_OR_RETURN(request.body, ReadUpTo(connection.get(), length));
  return request;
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

MockModel::MockModel(std::vector<Reply> script)
    : script_(std::move(script)), listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  if (bind(listener_.get(), generic, size) != 0 || listen(listener_.get(), 8) != 0 ||
      getsockname(listener_.get(), generic, &size) != 0) {
    throw std::runtime_error(SystemError("listen on loopback").message);
  }
  port_ = ntohs(address.sin_port);
  thread_ = std::jthread([this](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      if (!WaitReadable(listener_.get(), DeadlineAfter(Duration(20)))) continue;
      Serve(Fd(accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC)));
    }
  });
}

std::string MockModel::url() const { return fmt::format("http://127.0.0.1:{}/v1", port_); }

std::string MockModel::Table() const {
  return fmt::format("[model]\nurl = '{}'\nname = 'mock'\nretry_delay = '10ms'\n", url());
}

std::vector<MockModel::Request> MockModel::requests() const {
  const std::lock_guard lock(mutex_);
  return requests_;
}

void MockModel::Serve(Fd connection) {
  const Result<Request> request = ReadRequest(connection);
  if (!request.ok()) return;
  const std::lock_guard lock(mutex_);
  const Reply& reply = script_.at(std::min(requests_.size(), script_.size() - 1));
  requests_.push_back(*request);
  if (reply.status == 0) return stalled_.push_back(std::move(connection));
  const std::string body = reply.body.empty() ? AnswerTo(*request, reply) : reply.body;
  const std::string response =
      fmt::format("HTTP/1.1 {} Scripted\r\n{}Connection: close\r\nContent-Length: {}\r\n\r\n{}",
                  reply.status, reply.fields, body.size(), body);
  send(connection.get(), response.data(), response.size(), MSG_NOSIGNAL);
}

}  // namespace mailcell
