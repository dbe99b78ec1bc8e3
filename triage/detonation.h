// The first half of a cell's work, from an unused cell to the report that the host keeps.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/host/event.h"
#include "sandbox/cell.h"
#include "sandbox/settings.h"

namespace mailcell::triage {

struct Detonation {
  Report report;  // With the host's severities, and without its previews.
  std::vector<Preview> previews;
  sandbox::SealedCell cell;
};

// Reads the rules afresh, so that an edit needs no restart. Only a cell compiles them.
Result<Rules> LoadRules(const sandbox::SandboxSettings& settings);

struct DetonationOptions {
  std::string document_name;      // Empty for a mail.
  bool may_follow_links = false;  // Even so, only those that the settings allow.
  host::Journal journal = host::Unrecorded;
};

// On failure the cell is gone.
Result<Detonation> Detonate(sandbox::OpenCell cell, const sandbox::SandboxSettings& settings,
                            const Rules& rules, std::string_view content,
                            const DetonationOptions& options = {});

}  // namespace mailcell::triage
