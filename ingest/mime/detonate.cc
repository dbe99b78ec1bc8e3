#include "ingest/mime/detonate.h"

#include "ingest/extract/charset.h"
#include "ingest/extract/read_file.h"
#include "ingest/mime/message.h"

namespace mailcell {
namespace {

constexpr std::size_t kMaxHeaderTextBytes = 2048;

constexpr std::string_view kSample = R"(Subject: =?iso-8859-15?q?=A4?=
Content-Type: multipart/mixed; boundary=b

--b
Content-Type: text/html

<p style="color: black">body
--b
Content-Disposition: attachment; filename=a.txt
Content-Transfer-Encoding: base64

ZmlsZQ==
--b--
)";

}  // namespace

Status LoadParsers() {
  RETURN_IF_ERROR(LoadReaders());
  const Report report = DetonateMessage(kSample, {});
  if (report.subject != "€" || report.text != "body" || report.attachments.size() != 1) {
    return Fail(Code::kFailed, "cannot read a sample message");
  }
  if (const Attachment& file = report.attachments.front(); file.text != "file") {
    return Fail(Code::kFailed, "cannot read a sample attachment: {}", file.detail);
  }
  return {};
}

Report DetonateMessage(std::string_view raw, const Limits& limits) {
  Extraction extraction(limits, ReadAttachedMessage);
  Message message = ReadMessage({.bytes = raw}, extraction);
  extraction.NoteUnread(message.content.detail);
  Report report = extraction.TakeNotes();
  report.subject = CleanLine(message.subject, kMaxHeaderTextBytes);
  report.from_name = CleanLine(message.from_name, kMaxHeaderTextBytes);
  report.text = std::move(message.content.text);
  report.hidden_text = std::move(message.content.hidden_text);
  report.attachments = std::move(message.content.children);
  return report;
}

Report DetonateDocument(std::string_view filename, std::string_view bytes, const Limits& limits) {
  Extraction extraction(limits, ReadAttachedMessage);
  Attachment entry = ReadAttachment(File().Member(DecodeCharset({}, filename), bytes), extraction);
  Report report = extraction.TakeNotes();
  report.attachments.push_back(std::move(entry));
  return report;
}

}  // namespace mailcell
