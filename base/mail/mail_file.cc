#include "base/mail/mail_file.h"

#include <algorithm>
#include <array>

#include "base/mail/header_block.h"
#include "base/text.h"
#include "base/text_file.h"

namespace mailcell::mail {
namespace {

// "From : someone" is an old way to write the field, and no separator.
bool IsFromLine(std::string_view line) {
  return line.starts_with("From ") && FieldNameOf(line).empty();
}

// Not every program quotes `From ` in bodies, so a separator must also hold a time of day and be
// followed by a header field.
bool IsSeparator(std::string_view line, std::string_view following) {
  if (!IsFromLine(line)) return false;
  const std::size_t colon = line.rfind(':');
  return colon != std::string_view::npos && IsDigit(line[colon - 1]) &&
         !FieldNameOf(TakeLine(following)).empty();
}

}  // namespace

std::string_view WithoutLeadingNoise(std::string_view file) {
  file = WithoutUtf8Bom(file);
  for (std::string_view rest = file; !rest.empty() && Trim(TakeLine(rest)).empty();) file = rest;
  return file;
}

bool LooksLikeMail(std::string_view file) {
  constexpr std::array kMailFields{"From",        "To",           "Subject",
                                   "Date",        "Received",     "Message-ID",
                                   "Return-Path", "MIME-Version", "Content-Type"};
  std::string_view rest = file;
  const std::string_view first = TakeLine(rest);
  const bool opens_well = IsFromLine(first) || first.starts_with(">From ") ||
                          (!FieldNameOf(first).empty() && IsAlpha(first.front()));
  if (!opens_well) return false;
  const HeaderBlock header = HeaderBlock::Parse(file);
  return std::ranges::any_of(kMailFields, [&](const char* name) { return header.Has(name); });
}

bool IsCompoundFile(std::string_view file) {
  return file.starts_with("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1");
}

HeaderBlock HeaderOfFile(std::string_view file) {
  return HeaderBlock::Parse(IsCompoundFile(file) ? "" : file);
}

std::vector<std::string_view> SplitMbox(std::string_view file) {
  std::string_view rest = file;
  if (!IsFromLine(TakeLine(rest))) return {file};
  std::vector<std::string_view> messages;
  const char* start = rest.data();
  const char* blank_line = nullptr;  // The line before, if it was empty.
  while (!rest.empty()) {
    const std::string_view line = TakeLine(rest);
    if (IsSeparator(line, rest)) {
      messages.emplace_back(start, blank_line != nullptr ? blank_line : line.data());
      start = rest.data();
    }
    blank_line = line.empty() ? line.data() : nullptr;
  }
  messages.emplace_back(start, rest.data());
  return messages;
}

std::string UnquoteMboxLines(std::string_view message) {
  std::string unquoted;
  unquoted.reserve(message.size());
  while (!message.empty()) {
    const std::string_view before = message;
    const std::string_view line = TakeLine(message);
    const std::size_t quotes = std::min(line.size(), line.find_first_not_of('>'));
    const bool quoted = quotes > 0 && line.substr(quotes).starts_with("From ");
    unquoted.append(before.data() + (quoted ? 1 : 0), message.data());
  }
  return unquoted;
}

}  // namespace mailcell::mail
