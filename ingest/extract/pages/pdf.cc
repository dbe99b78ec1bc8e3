#include "ingest/extract/pages/pdf.h"

#include <memory>

#include <poppler/cpp/poppler-document.h>
#include <poppler/cpp/poppler-embedded-file.h>
#include <poppler/cpp/poppler-page.h>

#include "base/text.h"
#include "ingest/extract/charset.h"
#include "ingest/extract/read_file.h"
#include "ingest/extract/text/plain_text.h"

namespace mailcell {
namespace {

using Document = std::unique_ptr<poppler::document>;

constexpr std::string_view kSample = R"(%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length 37>> stream
BT /F 12 Tf 72 720 Td (sample) Tj ET
endstream endobj
trailer <</Root 1 0 R>>
)";

// `bytes` must outlive the document.
Document Open(std::string_view bytes) {
  poppler::set_debug_error_function([](const std::string&, void*) {}, nullptr);
  return Document(
      poppler::document::load_from_raw_data(bytes.data(), static_cast<int>(bytes.size())));
}

// Nothing if the page is broken. The layout is kept, so a row of an invoice stays on one line.
std::optional<std::string> TextOfPage(const poppler::document& document, int index) {
  const std::unique_ptr<poppler::page> page(document.create_page(index));
  if (!page) return std::nullopt;
  const poppler::byte_array utf8 = page->text({}, poppler::page::physical_layout).to_utf8();
  return ReplaceAll({utf8.data(), utf8.size()}, "\f", "");
}

void ReadPages(const poppler::document& document, const File& file, Extraction& extraction,
               Attachment& entry) {
  const std::size_t max_pages = extraction.limits().pages;
  int page_without_text = 0;
  for (int index = 0; index < document.pages(); ++index) {
    if (static_cast<std::size_t>(index) == max_pages) {
      MarkUnread(entry, ReadStatus::kLimit, fmt::format("it has more than {} pages", max_pages));
      break;
    }
    const std::optional<std::string> text = TextOfPage(document, index);
    if (!text) {
      MarkUnread(entry, ReadStatus::kFailed, fmt::format("page {} is broken", index + 1));
      continue;
    }
    if (page_without_text == 0 && Trim(*text).empty()) page_without_text = index + 1;
    AppendParagraph(entry.text, *text);
    if (entry.text.size() > extraction.text_left()) {
      MarkUnread(entry, ReadStatus::kLimit, extraction.TooMuchText());
      break;
    }
  }
  if (entry.text.empty()) {
    MarkUnread(entry, ReadStatus::kUnsupported, "its pages hold no text; it may be a scan");
  } else if (page_without_text > 0 && Contains(file.bytes, "/BitsPerComponent")) {
    // An image's dictionary is never compressed. In a file with no image the page is just blank.
    MarkUnread(entry, ReadStatus::kUnsupported,
               fmt::format("page {} holds no text; it may be a scan", page_without_text));
  }
}

void ReadEmbeddedFiles(const poppler::document& document, const File& file, Extraction& extraction,
                       Attachment& entry) {
  for (const poppler::embedded_file* embedded : document.embedded_files()) {
    if (!extraction.TakePart()) {
      MarkUnread(entry, ReadStatus::kLimit, extraction.TooManyParts());
      return;
    }
    if (!embedded->is_valid()) {
      MarkUnread(entry, ReadStatus::kFailed, "an embedded file is broken");
      continue;
    }
    const poppler::byte_array bytes = embedded->data();
    if (!extraction.TakeExpanded(bytes.size())) {
      MarkUnread(entry, ReadStatus::kLimit, extraction.TooMuchExpanded());
      return;
    }
    const File member =
        file.Member(DecodeCharset({}, embedded->name()), {bytes.data(), bytes.size()});
    entry.children.push_back(ReadAttachment(member, extraction));
  }
  // poppler lists only the document's own files, not those that annotations pin to a page.
  if (entry.children.empty() &&
      (Contains(file.bytes, "/FileAttachment") || Contains(file.bytes, "/EmbeddedFile/") ||
       Contains(file.bytes, "/EmbeddedFile "))) {
    MarkUnread(entry, ReadStatus::kUnsupported, "files attached to its pages are not read");
  }
}

}  // namespace

Status LoadPdfReader() {
  // poppler drops its tables with its last document, so this one stays open.
  static const Document sample = Open(kSample);
  if (!sample || Trim(TextOfPage(*sample, 0).value_or("")) != "sample") {
    return Fail(Code::kFailed, "cannot read a sample PDF; poppler needs glibc's UTF-16 converter");
  }
  return {};
}

void ReadPdf(const File& file, Extraction& extraction, Attachment& entry) {
  const Document document = Open(file.bytes);
  if (document && document->is_locked()) {
    MarkUnread(entry, ReadStatus::kEncrypted, "the PDF needs a password");
  } else if (!document || document->pages() <= 0) {
    MarkUnread(entry, ReadStatus::kFailed, "the PDF is broken");
  } else {
    ReadPages(*document, file, extraction, entry);
    AddLinksInText(entry.text, extraction);
    ReadEmbeddedFiles(*document, file, extraction, entry);
  }
}

}  // namespace mailcell
