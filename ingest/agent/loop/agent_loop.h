// Triage by a language model, which the host's broker speaks to. Its tools run here, in the cell.
#pragma once

#include <string>

#include "base/protocol/report.h"
#include "base/protocol/triage.h"
#include "base/protocol/broker.h"

namespace mailcell {

struct Ticket {
  std::string content;  // The raw mail, or the bare document.
  Report report;
  TriageContext context;
  TriageResult builtin;

  // A language model knows neither a reviewer's reasons nor the operator's own categories.
  bool HasSettledCategory() const { return !context.category.empty() || !context.model.empty(); }
};

// After an error the host queues the built-in result.
Result<TriageResult> RunAgentLoop(const Ticket& ticket, const Consultation& consultation,
                                  Broker& broker);

}  // namespace mailcell
