// The broker's side of a language model. It builds each request itself and holds the key (G4).
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/calls.h"
#include "base/event.h"
#include "sandbox/model/settings.h"
#include "sandbox/protocol/consultation.h"

namespace mailcell {

// What the host tells the model about its job. None of it comes from a cell.
struct ModelBrief {
  std::string team;  // The mailbox's name, or its address.
  std::string voice;
  std::string signature;
  std::vector<std::string> categories;
  std::vector<Signature> lookups;
  std::vector<Signature> actions;
  std::string sql_schema;  // Empty unless the model may write SQL.
  bool has_library = false;
};

// Counts tokens against the day's budget, and fails if it has no room. Fewer than none gives back.
using TokenMeter = std::function<Status(std::int64_t tokens)>;

// What all messages share. Any thread may use it.
class LanguageModel {
 public:
  explicit LanguageModel(ModelSettings settings) : settings_(std::move(settings)) {}
  const ModelSettings& settings() const { return settings_; }

 private:
  ModelSettings settings_;
};

// One message's use of the model, within its budgets. Every call is journaled.
class Conversation {
 public:
  Conversation(LanguageModel& model, ModelBrief brief, TokenMeter meter, Journal journal,
               Deadline deadline);

  // Adds what the guest must know of the model to `consultation`.
  void Describe(Consultation& consultation) const;
  // An error's text goes to the cell, so it holds nothing that the server said.
  Result<std::string> Chat(const ChatRequest& request);
  // Whether the model has answered at all.
  bool answered() const;
  // For the reviewer: why the last call failed, or nothing.
  std::string trouble() const;
};

}  // namespace mailcell
