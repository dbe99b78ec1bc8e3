// The host's side of all that a sealed cell asks for. It serves one message.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/host/event.h"
#include "base/protocol/broker.h"
#include "storage/lookup/session.h"
#include "triage/knowledge/knowledge_base.h"
#include "triage/llm/language_model.h"

namespace mailcell::triage {

// What one message's cell may reach. What is null or empty is refused. The pointers must outlive
// the broker.
struct Grants {
  const knowledge::KnowledgeBase* library = nullptr;
  std::function<Result<std::vector<ThreadEntry>>()> thread;
  storage::lookup::LookupSession* session = nullptr;  // Bound to the requester (G6).
  std::vector<Signature> lookups;
  bool sql = false;
  std::vector<Signature> actions;
  // Runs the checks of one of `actions`, and fails as VetAction does.
  std::function<Result<storage::VettedAction>(const Call&)> vet;
  llm::Conversation* conversation = nullptr;
};

// Every request is journaled before its answer leaves, and every refusal too.
class HostBroker : public Broker {
 public:
  HostBroker(Grants grants, host::Journal journal, Deadline deadline)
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
  std::vector<storage::VettedAction> TakeActions() { return std::exchange(actions_, {}); }

 private:
  Status Record(const host::Event& event);
  Error Refuse(std::string_view request, const std::string& input, const Error& why);
  Result<storage::VettedAction> Vet(const Call& action);
  Result<Rows> Fetch(const Call& call, const std::function<Result<Rows>()>& run);

  Grants grants_;
  host::Journal journal_;
  Deadline deadline_;
  Evidence evidence_;
  std::vector<Error> answers_to_failures_;  // One for each of evidence_.lookups.
  std::vector<storage::VettedAction> actions_;
  std::vector<Call> ever_proposed_;  // By the cell and its forks.
};

}  // namespace mailcell::triage
