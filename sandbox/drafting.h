// The operator's material for drafts, as a sealed cell gets it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/embedded_file.h"
#include "base/result.h"
#include "base/triage.h"

namespace mailcell {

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
  bool past_answers = true;  // Whether drafts may draw on replies to other customers.
};

// The files of configs/templates/.
std::span<const EmbeddedFile> ShippedTemplates();

// Reads and checks the templates afresh, so that an edit needs no restart.
Result<TriageContext> LoadTriageContext(const DraftingSettings& settings);

}  // namespace mailcell
