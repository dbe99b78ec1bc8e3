// The host's side of all that a sealed cell asks for. It serves one message.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/host/event.h"
#include "triage/llm/language_model.h"
#include "base/protocol/broker.h"
#include "triage/knowledge/knowledge_base.h"
#include "storage/lookup/session.h"

namespace mailcell {

// What one message's cell may reach. What is null or empty is refused. The pointers must outlive
// the broker.
struct Grants {
  const KnowledgeBase* library = nullptr;
  std::function<Result<std::vector<ThreadEntry>>()> thread;
  LookupSession* session = nullptr;  // Bound to the requester (G6).
  std::vector<Signature> lookups;
  bool sql = false;
  std::vector<Signature> actions;
  // Runs the checks of one of `actions`, and fails as VetAction does.
  std::function<Result<VettedAction>(const Call&)> vet;
  Conversation* conversation = nullptr;
};

// Every request is journaled before its answer leaves, and every refusal too.
class HostBroker : public Broker {
 public:
  HostBroker(Grants grants, Journal journal, Deadline deadline)
      : grants_(std::move(grants)), journal_(std::move(journal)), deadline_(deadline) {}

  Result<std::vector<Passage>> Search(const std::string& query) override;
  Result<std::vector<ThreadEntry>> Thread() override;
  Result<Rows> LookUp(const Call& call) override;
  Result<Rows> Query(const std::string& sql) override;
  Status Propose(const Call& action) override;
  Result<std::string> Chat(const ChatRequest& request) override;
  Status Note(const ToolUse& use) override;

  Grants& grants() { return grants_; }
  const Evidence& evidence() const { return evidence_; }
  // The actions that were proposed since the last call.
  std::vector<VettedAction> TakeActions() { return std::exchange(actions_, {}); }

 private:
  Status Record(const Event& event);
  Error Refuse(std::string_view request, const std::string& input, const Error& why);
  Result<VettedAction> Vet(const Call& action);
  Result<Rows> Fetch(const Call& call, const std::function<Result<Rows>()>& run);

  Grants grants_;
  Journal journal_;
  Deadline deadline_;
  Evidence evidence_;
  std::vector<Error> answers_to_failures_;  // One for each of evidence_.lookups.
  std::vector<VettedAction> actions_;
  std::vector<Call> ever_proposed_;  // By the cell and its forks.
};

}  // namespace mailcell
