#include "storage/queue/header_facts.h"

#include "base/mail/subject.h"

namespace mailcell {

void HeaderFacts::Refine(const Report& report) {
  if (!report.subject.empty()) subject = TidyHeaderText(report.subject);
  if (!report.from_name.empty()) from_name = TidyHeaderText(report.from_name);
  if (from_address.empty()) from_address = TidyHeaderText(report.from_address);
}

}  // namespace mailcell
