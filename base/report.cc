#include "base/report.h"

#include <algorithm>

namespace mailcell {
namespace {

bool AllRead(const std::vector<Attachment>& attachments) {
  return std::ranges::all_of(attachments, [](const Attachment& attachment) {
    return attachment.status == ReadStatus::kRead && AllRead(attachment.children);
  });
}

}  // namespace

Verdict VerdictOf(const Report& report) {
  const auto found = [&](Severity severity) {
    return std::ranges::count(report.findings, severity, &Finding::severity) > 0;
  };
  if (found(Severity::kDangerous)) return Verdict::kDangerous;
  if (found(Severity::kSuspicious)) return Verdict::kSuspicious;
  return report.unread.empty() && AllRead(report.attachments) ? Verdict::kClean
                                                              : Verdict::kUnchecked;
}

}  // namespace mailcell
