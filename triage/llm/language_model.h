// The broker's side of a language model. It builds each request itself and holds the key (G4).
#pragma once

#include <functional>
#include <mutex>
#include <string>

#include "base/host/event.h"
#include "base/protocol/consultation.h"
#include "triage/llm/circuit_breaker.h"
#include "triage/llm/prompt_context.h"
#include "triage/llm/provider.h"
#include "triage/llm/settings.h"
#include "triage/llm/tokens.h"

namespace mailcell::triage::llm {

// Counts tokens against the day's budget, and fails if it has no room. Fewer than none gives back.
using TokenMeter = std::function<Status(std::int64_t tokens)>;

// What all messages share. Any thread may use it.
class LanguageModel {
 public:
  explicit LanguageModel(ModelSettings settings)
      : settings_(std::move(settings)), breaker_(settings_.pause) {}

  const ModelSettings& settings() const { return settings_; }
  CircuitBreaker& breaker() { return breaker_; }
  DropDetector& drop_detector() { return drop_detector_; }
  // The one that a message begins with.
  Dialect dialect() const;
  void set_dialect(Dialect dialect);

 private:
  ModelSettings settings_;
  CircuitBreaker breaker_;
  DropDetector drop_detector_;
  mutable std::mutex mutex_;
  Dialect dialect_;  // Guarded by mutex_.
};

// What the conversations about one message, a cell's and its forks', have used of its budgets.
struct ModelSpending {
  std::int64_t steps = 0;
  std::int64_t tokens = 0;
};

// One message's use of the model, within its budgets. Every call and refusal is journaled.
class Conversation {
 public:
  Conversation(LanguageModel& model, PromptContext brief, TokenMeter meter, host::Journal journal,
               Deadline deadline, ModelSpending earlier = {});

  // Adds what the guest must know of the model to `consultation`.
  void Describe(Consultation& consultation) const;
  // An error's text goes to the cell, so it holds nothing that the server said. kTooLarge asks for
  // shorter turns, and kMalformed means that the answer was cut off. Any other error is final.
  Result<std::string> Chat(const ChatRequest& request);
  // Whether the model has answered at all.
  bool answered() const { return answered_; }
  ModelSpending spending() const { return {steps_, tokens_}; }
  // For the reviewer: why the last call failed, or nothing.
  const std::string& trouble() const { return trouble_; }

 private:
  // A check is the host's own question about the server. It counts against the day alone.
  enum class Purpose { kStep, kCheck };

  Result<Prompt> Admit(const ChatRequest& request);
  // Leaves in `dialect` the last that it tried.
  Result<Completion> CallUntilSettled(const Prompt& prompt, Purpose purpose, Dialect& dialect);
  Result<Completion> CallOnce(const Prompt& prompt, Purpose purpose, const Dialect& dialect);
  void LearnOfServer(const Prompt& prompt, const Completion& completion, bool was_refused);
  Status CheckThatAllWasRead(const Prompt& prompt, const Completion& answer);
  Error Refuse(const Error& why);

  LanguageModel* model_;
  PromptContext brief_;
  std::string system_prompt_;
  TokenMeter meter_;
  host::Journal journal_;
  Deadline deadline_;
  Dialect dialect_;
  bool has_most_of_its_time_;  // Slow attachments can use up the cell's.
  std::int64_t earlier_steps_;
  std::int64_t steps_;
  std::int64_t tokens_;
  std::int64_t underestimate_ = 0;  // The most by which a prompt had more tokens than we thought.
  bool answered_ = false;
  bool ended_ = false;
  std::string trouble_;
};

// Has the model write a few tokens, and says how that went.
Result<std::string> ProbeModel(ModelSettings settings);

}  // namespace mailcell::triage::llm
