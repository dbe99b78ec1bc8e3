#include "ingest/mime/content_field.h"

#include <algorithm>

#include "base/mail/encoded_words.h"
#include "base/mail/transfer_encoding.h"
#include "base/text.h"
#include "base/utf8.h"
#include "ingest/extract/charset.h"

namespace mailcell::ingest::mime {
namespace {

constexpr auto kNone = std::string_view::npos;

std::string_view TakeUntil(std::string_view& text, std::string_view stops) {
  const std::string_view taken = text.substr(0, text.find_first_of(stops));
  text.remove_prefix(taken.size());
  return taken;
}

// Passes over white space, comments and any of `separators`.
void SkipFiller(std::string_view& text, std::string_view separators = {}) {
  for (int depth = 0; !text.empty(); text.remove_prefix(1)) {
    const char c = text.front();
    if (c == '(') {
      ++depth;
    } else if (depth > 0) {
      if (c == ')') --depth;
    } else if (!IsSpace(c) && separators.find(c) == kNone) {
      return;
    }
  }
}

std::string TakeQuoted(std::string_view& text) {
  std::string value;
  std::size_t at = 1;
  for (; at < text.size() && text[at] != '"'; ++at) {
    if (text[at] == '\\' && at + 1 < text.size()) ++at;
    value += text[at];
  }
  text.remove_prefix(std::min(at + 1, text.size()));
  return value;
}

// A file name keeps the spaces that its sender failed to quote. Anything else is one word.
std::string TakeValue(std::string_view& text, std::string_view name) {
  text = Trim(text);
  if (text.starts_with('"')) return TakeQuoted(text);
  const bool is_file_name = name.starts_with("name") || name.starts_with("filename");
  return std::string(Trim(TakeUntil(text, is_file_name ? ";" : "; \t")));
}

}  // namespace

std::string DecodeHeaderText(std::string_view value, std::string_view charset) {
  return mail::DecodeEncodedWords(value, [&](std::string_view label, std::string_view bytes) {
    const bool borrows = label.empty() && !IsValidUtf8(bytes) && !extract::IsWideCharset(charset);
    return extract::DecodeCharset(borrows ? charset : label, bytes);
  });
}

ContentField::ContentField(std::string_view field) {
  SkipFiller(field, "\"");
  value_ = ToLower(TakeUntil(field, "; \t(\","));
  for (SkipFiller(field, ";\","); !field.empty(); SkipFiller(field, ";\",")) {
    const std::string name = ToLower(TakeUntil(field, "=; \t("));
    SkipFiller(field);
    if (!field.starts_with('=')) continue;
    field.remove_prefix(1);
    parameters_.emplace(name, TakeValue(field, name));
    if (is_full()) break;
  }
}

ContentField::Joined ContentField::Join(const std::string& name) const {
  struct Section {
    std::string_view text;
    bool escaped;
  };
  std::map<std::int64_t, Section> sections;
  const std::string prefix = name + '*';
  for (auto it = parameters_.lower_bound(prefix);
       it != parameters_.end() && it->first.starts_with(prefix); ++it) {
    std::string_view number = std::string_view(it->first).substr(prefix.size());
    const bool escaped = it->first.ends_with('*');
    if (number.ends_with('*')) number.remove_suffix(1);
    sections.emplace(ParseInteger(number).value_or(0), Section{it->second, escaped});
  }

  Joined joined;
  for (auto [number, section] : sections) {
    // The first section begins charset'language'.
    const std::size_t first = section.text.find('\'');
    const std::size_t second = first == kNone ? kNone : section.text.find('\'', first + 1);
    if (section.escaped && number == sections.begin()->first && second != kNone) {
      joined.charset = section.text.substr(0, first);
      section.text.remove_prefix(second + 1);
    }
    joined.bytes += section.escaped ? mail::DecodeHexEscapes(section.text, '%') : section.text;
  }
  const auto plain = parameters_.lower_bound(name);
  if (joined.bytes.empty() && plain != parameters_.end() && plain->first == name) {
    return {.bytes = plain->second};
  }
  return joined;
}

std::vector<std::string> ContentField::Readings(const std::string& name) const {
  std::vector<std::string> readings;
  if (std::string ours = Bytes(name); !ours.empty()) readings.push_back(std::move(ours));
  for (auto [it, end] = parameters_.equal_range(name); it != end; ++it) {
    readings.push_back(it->second);
  }
  return readings;
}

std::string ContentField::Text(const std::string& name, std::string_view charset) const {
  const Joined joined = Join(name);
  // RFC 2047 forbids encoded words here, and most senders use them.
  return joined.charset.empty() ? DecodeHeaderText(joined.bytes, charset)
                                : extract::DecodeCharset(joined.charset, joined.bytes);
}

}  // namespace mailcell::ingest::mime
