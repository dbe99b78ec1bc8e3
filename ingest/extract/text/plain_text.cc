#include "ingest/extract/text/plain_text.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "base/utf8.h"
#include "ingest/extract/charset.h"
#include "ingest/extract/media_type.h"
#include "ingest/extract/read_file.h"

namespace mailcell::ingest::extract::text {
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

// A formula that starts a program has the form =program|'arguments'!item, or calls DDE().
bool IsDdeFormula(std::string_view cell) {
  cell.remove_prefix(std::min(cell.find_first_not_of("\" "), cell.size()));
  if (cell.empty() || !Contains("=+-@", cell.substr(0, 1))) return false;
  if (StartsWithIgnoreCase(cell.substr(1), "dde(")) return true;
  const std::size_t bar = cell.find('|');
  if (bar == std::string_view::npos || !IsAlnum(Trim(cell.substr(0, bar)).back())) return false;
  const std::string_view topic = Trim(cell.substr(bar + 1));
  if (topic.starts_with('\'')) return Contains(topic, "'!");
  const std::size_t end = topic.find_first_of("! ");
  return cell.front() == '=' && end < topic.size() - 1 && !topic.empty() && topic[end] == '!';
}

void InspectFormulas(std::string_view text, const File& file, Extraction& extraction) {
  // Each separator is tried alone, since the arguments may hold the others.
  while (!text.empty()) {
    const std::string_view line = TakeLine(text);
    if (!Contains(line, "|") && !Contains(line, "(")) continue;
    for (const char separator : {',', ';', '\t'}) {
      const std::vector<std::string_view> cells = Split(line, separator);
      const auto formula = std::ranges::find_if(cells, IsDdeFormula);
      if (formula == cells.end()) continue;
      extraction.AddFinding(FindingCode::kDde, file.path,
                            "a spreadsheet would start a program for " + CleanLine(*formula, 100));
      return;
    }
  }
}

}  // namespace

void ReadPlainText(const File& file, Extraction& extraction, Attachment& entry) {
  // No charset takes more than four bytes for a character, so more could not be kept.
  const std::string_view bytes = TruncateUtf8(file.bytes, 4 * extraction.text_left() + 8);
  entry.text = DecodeCharset(LabelOf(file), bytes);
  if (bytes.size() < file.bytes.size()) {
    MarkUnread(entry, ReadStatus::kLimit, extraction.TooMuchText());
  }
  // The addresses in XML are namespaces.
  if (entry.type != kXmlType) AddLinksInText(entry.text, extraction);
}

void ReadTextAttachment(const File& file, Extraction& extraction, Attachment& entry) {
  ReadPlainText(file, extraction, entry);
  InspectFormulas(entry.text, file, extraction);
}

std::vector<std::string> LinksInText(std::string_view text) {
  std::vector<std::string> links;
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
    links.push_back(c == 'w' ? "http://" + std::string(link) : std::string(link));
    at += link.size() - 1;
  }
  return links;
}

void AddLinksInText(std::string_view text, Extraction& extraction) {
  for (const std::string& link : LinksInText(text)) extraction.AddLink(link);
}

std::string LabelOf(const File& file) {
  const std::string_view wide = WideCharsetOf(file.bytes);
  return wide.empty() || IsWideCharset(file.charset) ? file.charset : std::string(wide);
}

void AddEmbeddedFile(std::string_view name, std::string_view bytes, const File& file,
                     Extraction& extraction, Attachment& entry) {
  if (bytes.empty()) return;
  if (!extraction.TakePart()) {
    MarkUnread(entry, ReadStatus::kLimit, extraction.TooManyParts());
  } else if (!extraction.TakeExpanded(bytes.size())) {
    MarkUnread(entry, ReadStatus::kLimit, extraction.TooMuchExpanded());
  } else {
    entry.children.push_back(ReadAttachment(file.Member(std::string(name), bytes), extraction));
  }
}

}  // namespace mailcell::ingest::extract::text
