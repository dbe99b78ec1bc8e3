#include "ingest/extract/read_file.h"
#include "ingest/findings/rules.h"
#include "ingest/guest/system.h"
#include "ingest/mime/detonate.h"

namespace mailcell::ingest::guest {

Report MatchRules(const Rules& rules, const DetonationJob& job, std::string_view content,
                  const std::vector<links::Download>& downloads) {
  const Result<Extraction::Watcher> watcher = findings::CompileRules(rules.files);
  if (!watcher.ok()) return {.unread = "the YARA rules do not compile: " + watcher.error().message};

  Limits limits = job.limits;
  limits.previews = limits.ocr_pages = 0;
  const Timestamp begun = Now();
  const bool is_mail = job.document_name.empty();
  Report again = is_mail ? mime::DetonateMessage(content, limits, *watcher)
                         : mime::DetonateDocument(job.document_name, content, limits, *watcher);
  Limits rest = limits;
  rest.total_time -= std::min(limits.total_time, Now() - begun);
  links::ReadDownloads(downloads, rest, again, *watcher);
  Extraction extraction(limits, nullptr);
  extraction.set_watcher(*watcher);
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

}  // namespace mailcell::ingest::guest
