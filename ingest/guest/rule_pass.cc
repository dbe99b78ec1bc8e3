#include "base/text.h"
#include "base/utf8.h"
#include "ingest/extract/read_file.h"
#include "ingest/findings/rules.h"
#include "ingest/guest/system.h"
#include "ingest/mime/detonate.h"

namespace mailcell::ingest::guest {
namespace {

// Leaves room in the report's line for what else was not read.
constexpr std::size_t kMaxFaultBytes = 1024;

Report Watch(const Extraction::Watcher& watcher, const DetonationJob& job, std::string_view content,
             const std::vector<links::Download>& downloads) {
  Limits limits = job.limits;
  limits.previews = limits.ocr_pages = 0;
  const Timestamp begun = Now();
  const bool is_mail = job.document_name.empty();
  Report again = is_mail ? mime::DetonateMessage(content, limits, watcher)
                         : mime::DetonateDocument(job.document_name, content, limits, watcher);
  Limits rest = limits;
  rest.total_time -= std::min(limits.total_time, Now() - begun);
  links::ReadDownloads(downloads, rest, again, watcher);
  Extraction extraction(limits, nullptr);
  extraction.set_watcher(watcher);
  extraction.NoteUnread(again.unread);
  if (is_mail) {
    extract::WatchFile({.bytes = content, .path = "message"}, extraction);
    extract::WatchFile({.bytes = again.text + '\n' + again.hidden_text, .path = "body"},
                       extraction);
  }
  for (const Finding& finding : again.findings) {
    if (finding.code == Name(FindingCode::kYara)) {
      extraction.AddFinding(FindingCode::kYara, finding.where, finding.detail);
    }
  }
  return extraction.TakeNotes();
}

}  // namespace

Report MatchRules(const Rules& rules, const DetonationJob& job, std::string_view content,
                  const std::vector<links::Download>& downloads) {
  const Result<findings::CompiledRules> compiled = findings::CompileRules(rules.files);
  if (!compiled.ok())
    return {.unread = "the YARA rules do not compile: " + compiled.error().message};
  Report report = compiled->watcher ? Watch(compiled->watcher, job, content, downloads) : Report();
  if (compiled->faults.empty()) return report;
  // The rules that did not run might have matched, so no message is clean (G7).
  const std::string faults = RepairUtf8(Join(compiled->faults, "; "));
  report.unread = fmt::format("{} of the YARA files did not compile: {}{}{}",
                              compiled->faults.size(), TruncateUtf8(faults, kMaxFaultBytes),
                              report.unread.empty() ? "" : "; ", report.unread);
  return report;
}

}  // namespace mailcell::ingest::guest
