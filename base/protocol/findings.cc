#include "base/protocol/findings.h"

#include <algorithm>

namespace mailcell::inline protocol {

Severity DefaultSeverity(FindingCode code) {
  switch (code) {
    // Most newsletters hide a preheader, and most documents hold metadata.
    case FindingCode::kHiddenText:
      return Severity::kInfo;
    // These have no honest use in mail to a support desk.
    case FindingCode::kDde:
    case FindingCode::kPdfLaunch:
    case FindingCode::kExecutable:
    case FindingCode::kArchiveBomb:
    case FindingCode::kPathTraversal:
    case FindingCode::kHtmlSmuggling:
    case FindingCode::kYara:
      return Severity::kDangerous;
    default:
      return Severity::kSuspicious;
  }
}

void RateFindings(Report& report, const SeverityTable& table) {
  for (Finding& finding : report.findings) {
    const std::optional<FindingCode> code = FromName<FindingCode>(finding.code);
    if (!code) {
      finding.severity = Severity::kSuspicious;
    } else {
      finding.severity = table.contains(*code) ? table.at(*code) : DefaultSeverity(*code);
    }
  }
  std::ranges::stable_sort(report.findings, std::greater(), &Finding::severity);
}

}  // namespace mailcell::inline protocol
