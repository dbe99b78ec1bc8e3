// All that a sealed cell can ask of the host. No request names a destination, a login or a
// requester: the host supplies those (G4, G5, G6).
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/protocol/consultation.h"
#include "base/protocol/evidence.h"
#include "base/result.h"

namespace mailcell::inline protocol {

// A tool that ran inside the cell, or a step of the model's that could not be used.
struct ToolUse {
  std::string tool;
  std::string input;
  std::int64_t exit_code = 0;
};

class Broker {
 public:
  virtual ~Broker() = default;

  // The mailbox's knowledge, best first.
  virtual Result<std::vector<Passage>> Search(const std::string& query) = 0;
  // Oldest first, without the message in hand.
  virtual Result<std::vector<ThreadEntry>> Thread() = 0;
  // Asking again gives the same rows and costs nothing.
  virtual Result<Rows> LookUp(const Call& call) = 0;
  virtual Result<Rows> Query(const std::string& sql) = 0;
  // Puts an action before the reviewer. Nothing runs.
  virtual Status Propose(const Call& action) = 0;
  // The model's next turn.
  virtual Result<std::string> Chat(const ChatRequest& request) = 0;
  // For the audit log, which marks it as the cell's claim.
  virtual Status Note(const ToolUse& use) = 0;
};

// The host's side: serves one kRequest from `broker`. Fails only if it is no request at all.
Result<std::string> AnswerRequest(Broker& broker, std::string_view request);

// The guest's side.
class RemoteBroker : public Broker {
 public:
  // Sends a kRequest and returns its kAnswer.
  using Exchange = std::function<Result<std::string>(const std::string&)>;
  explicit RemoteBroker(Exchange exchange) : exchange_(std::move(exchange)) {}

  Result<std::vector<Passage>> Search(const std::string& query) override;
  Result<std::vector<ThreadEntry>> Thread() override;
  Result<Rows> LookUp(const Call& call) override;
  Result<Rows> Query(const std::string& sql) override;
  Status Propose(const Call& action) override;
  Result<std::string> Chat(const ChatRequest& request) override;
  Status Note(const ToolUse& use) override;

 private:
  Exchange exchange_;
};

}  // namespace mailcell::inline protocol
