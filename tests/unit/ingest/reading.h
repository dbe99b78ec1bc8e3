// What the tests of all readers share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ingest/mime/detonate.h"
#include "tests/support/documents.h"
#include "tests/support/results.h"

namespace mailcell {

// The name says nothing about the type.
inline Report ReportOn(std::string_view bytes, const Limits& limits = {}) {
  return ingest::mime::DetonateDocument("file", bytes, limits);
}

inline Attachment Read(std::string_view bytes, const Limits& limits = {}) {
  return ReportOn(bytes, limits).attachments.at(0);
}

inline std::string_view StatusOf(const Attachment& entry) { return Name(entry.status); }

// The codes of the findings that would change the verdict.
inline std::vector<std::string> Alarms(const Report& report) {
  std::vector<std::string> codes;
  for (const Finding& finding : report.findings) {
    if (finding.severity != Severity::kInfo) codes.push_back(finding.code);
  }
  return codes;
}

}  // namespace mailcell
