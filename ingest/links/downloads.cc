#include "ingest/links/downloads.h"

#include <algorithm>

#include <fmt/core.h>

#include "ingest/extract/archive/passwords.h"
#include "ingest/extract/read_file.h"
#include "ingest/findings/inspect.h"
#include "ingest/mime/content_field.h"
#include "ingest/mime/parsed_mail.h"

namespace mailcell::ingest::links {
namespace {

void Deduct(std::size_t& left, std::size_t used) { left -= std::min(left, used); }

void Deduct(Limits& limits, const std::vector<Attachment>& files) {
  Deduct(limits.parts, files.size());
  for (const Attachment& file : files) {
    Deduct(limits.text_bytes, file.text.size() + file.hidden_text.size());
    Deduct(limits, file.children);
  }
}

}  // namespace

std::vector<Attachment> ReadDownloads(const std::vector<Download>& downloads, Limits limits,
                                      Report& report, const Extraction::Watcher& watcher) {
  if (downloads.empty()) return {};
  Deduct(limits, report.attachments);
  Deduct(limits.text_bytes, report.text.size() + report.hidden_text.size());
  Deduct(limits.previews, report.previews.size());
  Extraction extraction(limits, mime::ReadAttachedMessage);
  extraction.set_watcher(watcher);
  const extract::archive::PasswordScope passwords(report.subject, report.text, extraction);

  std::vector<Attachment> entries;
  for (const Download& download : downloads) {
    const File place{.path = fmt::format("link {}", download.link + 1)};
    const mime::ContentField type(download.content_type);
    File file = place.Member(download.name, download.bytes);
    file.charset = type.Bytes("charset");
    file.declared_type = type.value();
    file.attached = true;
    Attachment& entry = entries.emplace_back(extract::ReadAttachment(file, extraction));
    if (!download.cut_short.empty()) {
      entry.status = ReadStatus::kRead;  // A reader's complaint would only hide the cause.
      MarkUnread(entry, ReadStatus::kLimit, download.cut_short);
    }
    findings::InspectAttachment(entry, place, extraction);
  }
  Report notes = extraction.TakeNotes();
  std::ranges::move(notes.findings, std::back_inserter(report.findings));
  std::ranges::move(notes.previews, std::back_inserter(report.previews));
  if (report.unread.empty()) report.unread = std::move(notes.unread);
  return entries;
}

}  // namespace mailcell::ingest::links
