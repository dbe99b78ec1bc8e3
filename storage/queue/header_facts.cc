#include "storage/queue/header_facts.h"

#include "base/mail/subject.h"

namespace mailcell::storage::inline queue {

void HeaderFacts::Refine(const Report& report) {
  if (!report.subject.empty()) subject = mail::TidyHeaderText(report.subject);
  if (!report.from_name.empty()) from_name = mail::TidyHeaderText(report.from_name);
  if (from_address.empty()) from_address = mail::TidyHeaderText(report.from_address);
}

}  // namespace mailcell::storage::inline queue
