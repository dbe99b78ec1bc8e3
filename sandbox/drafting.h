// The operator's material for drafts, as a sealed cell gets it.
#pragma once

#include <span>
#include <string>

#include "base/embedded_file.h"
#include "base/result.h"
#include "base/triage.h"

namespace mailcell {

struct DraftingSettings {
  std::string templates;  // A folder of <category>.txt files. If empty, the shipped ones.
  std::string signature;
  double min_confidence = TriageContext().min_confidence;
};

// The files of configs/templates/.
std::span<const EmbeddedFile> ShippedTemplates();

// Reads and checks the templates afresh, so that an edit needs no restart.
Result<TriageContext> LoadTriageContext(const DraftingSettings& settings);

}  // namespace mailcell
