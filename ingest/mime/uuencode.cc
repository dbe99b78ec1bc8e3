#include <algorithm>

#include "base/text.h"
#include "ingest/mime/steps.h"

namespace mailcell::ingest::mime {
namespace {

constexpr std::string_view kBegin = "begin ";

// The name in "begin 644 name", or nothing.
std::string_view NameIn(std::string_view line) {
  if (!line.starts_with(kBegin)) return {};
  line.remove_prefix(kBegin.size());
  const std::size_t digits = line.find_first_not_of("01234567");
  if (digits < 3 || digits == std::string_view::npos || line[digits] != ' ') return {};
  return Trim(line.substr(digits));
}

// Relays strip the trailing spaces, which stand for zero.
std::size_t SextetAt(std::string_view line, std::size_t at) {
  return at < line.size() ? static_cast<std::size_t>((line[at] - ' ') & 63) : 0;
}

// The first character counts the line's bytes. Some encoders add a checksum.
bool IsEncodedLine(std::string_view line) {
  return line.size() <= 3 + (SextetAt(line, 0) + 2) / 3 * 4 &&
         std::ranges::all_of(line, [](char c) { return c >= ' ' && c <= '`'; });
}

// Removes the encoded lines and any "end" from `text`, and returns whether they are a file.
bool TakeEncodedLines(std::string_view& text) {
  constexpr std::size_t kFullLineBytes = 61;
  bool has_full_line = false;
  for (std::string_view rest = text; !rest.empty(); text = rest) {
    const std::string_view line = TakeLine(rest);
    if (Trim(line) == "end") {
      text = rest;
      return true;
    }
    if (!IsEncodedLine(line)) break;
    has_full_line = has_full_line || (line.starts_with('M') && line.size() >= kFullLineBytes);
  }
  return has_full_line;
}

}  // namespace

std::vector<UuencodedFile> FindUuencodedFiles(std::string_view text, std::size_t max_files) {
  std::vector<UuencodedFile> files;
  while (!text.empty() && files.size() < max_files) {
    const std::string_view start = text;
    const std::string_view name = NameIn(TakeLine(text));
    if (!name.empty() && TakeEncodedLines(text)) {
      files.push_back({name, start.substr(0, start.size() - text.size())});
    }
  }
  return files;
}

std::string DecodeUuencode(std::string_view block) {
  std::string bytes;
  while (!block.empty()) {
    const std::string_view line = TakeLine(block);
    if (Trim(line) == "end") break;
    if (line.starts_with(kBegin)) continue;
    for (std::size_t i = 0; i < SextetAt(line, 0); ++i) {
      const std::size_t at = 1 + i * 8 / 6;
      const std::size_t bits = (SextetAt(line, at) << 6) | SextetAt(line, at + 1);
      bytes += static_cast<char>(bits >> (4 - i * 8 % 6));
    }
  }
  return bytes;
}

}  // namespace mailcell::ingest::mime
