// The operator's material for drafts, as a sealed cell gets it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/protocol/triage.h"
#include "base/result.h"

namespace mailcell::triage {

struct DraftingSettings {
  std::string templates;  // A folder of <category>.txt files. If empty, the shipped ones.
  std::string signature;
  double min_confidence = TriageContext().min_confidence;
  std::string team;        // The name that replies come from.
  std::string voice;       // How a language model is to write.
  std::string knowledge;   // A folder of Markdown and text files. May be empty.
  std::string classifier;  // A file that `mailcell train` wrote. If empty, the shipped model.
  // The names of those that this mailbox may use. If not given, all.
  std::optional<std::vector<std::string>> lookups;
  std::optional<std::vector<std::string>> actions;
  bool drafts = true;
  std::size_t alternatives = 1;        // The most resolutions to explore for one message.
  std::vector<std::string> file_away;  // Origins and categories that are closed at once.
  bool past_answers = true;            // Whether reviewers are shown similar replies.
};

bool Allows(const std::optional<std::vector<std::string>>& names, const std::string& name);
std::vector<Signature> Only(const std::optional<std::vector<std::string>>& names,
                            std::vector<Signature> declared);
// Those that have a template, and the two that never do.
std::vector<std::string> CategoriesOf(const TriageContext& context);

// Reads and checks the templates afresh, so that an edit needs no restart.
Result<TriageContext> LoadTriageContext(const DraftingSettings& settings);

}  // namespace mailcell::triage
