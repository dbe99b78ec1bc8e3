#include "ingest/extract/text/plain_text.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "base/utf8.h"
#include "ingest/extract/charset.h"

namespace mailcell {
namespace {

constexpr auto kStarts = std::to_array<std::string_view>({"https://", "http://", "ftp://", "www."});

bool EndsLink(char32_t c) {
  const bool wide_punctuation =
      (c >= 0x2000 && c <= 0x206F) || (c >= 0x3000 && c <= 0x301F) || (c >= 0xFF01 && c <= 0xFF0C);
  return c <= ' ' || c == '<' || c == '>' || c == '"' || c == 0xA0 || c == 0xBB || wide_punctuation;
}

// Up to a space or a bracket that the link did not open, less the sentence's punctuation.
std::string_view LinkAtStartOf(std::string_view text) {
  std::size_t length = 0;
  int open = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const char32_t c = TakeCodePoint(rest);
    if (c == '(' || c == '[') ++open;
    if (EndsLink(c) || ((c == ')' || c == ']') && --open < 0)) break;
    length = text.size() - rest.size();
  }
  return text.substr(0, text.substr(0, length).find_last_not_of(".,;:!?'*") + 1);
}

}  // namespace

void ReadPlainText(const File& file, Extraction& extraction, Attachment& entry) {
  // No charset takes more than four bytes for a character, so more could not be kept.
  const std::string_view bytes = TruncateUtf8(file.bytes, 4 * extraction.text_left() + 8);
  entry.text = DecodeCharset(file.charset, bytes);
  if (bytes.size() < file.bytes.size()) {
    MarkUnread(entry, ReadStatus::kLimit, extraction.TooMuchText());
  }
  // The addresses in XML are namespaces.
  if (entry.type != "text/xml") AddLinksInText(entry.text, extraction);
}

void AddLinksInText(std::string_view text, Extraction& extraction) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = ToLower(text[at]);
    if (c != 'h' && c != 'f' && c != 'w') continue;
    if (at > 0 && (IsAlnum(text[at - 1]) || text[at - 1] == '@')) continue;
    const std::string_view rest = text.substr(at);
    const auto* start = std::ranges::find_if(
        kStarts, [&](std::string_view known) { return StartsWithIgnoreCase(rest, known); });
    if (start == kStarts.end()) continue;
    const std::string_view link = LinkAtStartOf(rest);
    if (link.size() <= start->size()) continue;
    extraction.AddLink(c == 'w' ? "http://" + std::string(link) : std::string(link));
    at += link.size() - 1;
  }
}

}  // namespace mailcell
