#include "ingest/findings/inspect.h"

namespace mailcell {

void InspectReport(Report& report, Extraction& extraction) {
  if (!report.hidden_text.empty()) {
    extraction.AddFinding(FindingCode::kHiddenText, "body",
                          "there is text that a reader does not see");
  }
}

}  // namespace mailcell
