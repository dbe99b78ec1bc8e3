#include "base/protocol/report.h"

#include <algorithm>

namespace mailcell::inline protocol {
namespace {

bool IsRead(const Attachment& file) {
  return file.status == ReadStatus::kRead && std::ranges::all_of(file.children, IsRead);
}

bool AllRead(const Report& report) {
  const auto download_is_read = [](const Link& link) {
    return link.download ? IsRead(*link.download) : link.status != LinkStatus::kFetched;
  };
  return report.unread.empty() && std::ranges::all_of(report.attachments, IsRead) &&
         std::ranges::all_of(report.links, download_is_read);
}

}  // namespace

Verdict VerdictOf(const Report& report) {
  const auto found = [&](Severity severity) {
    return std::ranges::count(report.findings, severity, &Finding::severity) > 0;
  };
  if (found(Severity::kDangerous)) return Verdict::kDangerous;
  if (found(Severity::kSuspicious)) return Verdict::kSuspicious;
  return AllRead(report) ? Verdict::kClean : Verdict::kUnchecked;
}

}  // namespace mailcell::inline protocol
