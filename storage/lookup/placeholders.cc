#include "storage/lookup/placeholders.h"

#include <algorithm>

#include "base/text.h"

namespace mailcell::storage::lookup {
namespace {

constexpr std::size_t kUnclosed = std::string_view::npos;

bool IsNameCharacter(char c) { return IsAlnum(c) || c == '_' || (c & 0x80) != 0; }

// Each of these gives the length of the token that `text` begins with, or kUnclosed.

std::size_t NameLength(std::string_view text, bool with_dollars = false) {
  const auto inside = [&](char c) { return IsNameCharacter(c) || (with_dollars && c == '$'); };
  return static_cast<std::size_t>(std::ranges::find_if_not(text, inside) - text.begin());
}

std::size_t LengthThrough(std::string_view text, std::string_view closer, std::size_t from) {
  const std::size_t at = text.find(closer, from);
  return at == std::string_view::npos ? kUnclosed : at + closer.size();
}

// PostgreSQL's E'...'.
std::size_t EscapeStringLength(std::string_view text) {
  for (std::size_t at = 2; at < text.size(); ++at) {
    if (text[at] == '\\' || text.substr(at).starts_with("''")) {
      ++at;
    } else if (text[at] == '\'') {
      return at + 1;
    }
  }
  return kUnclosed;
}

std::size_t NestedCommentLength(std::string_view text) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view pair = text.substr(at, 2);
    if (pair != "/*" && pair != "*/") continue;
    depth += pair == "/*" ? 1 : -1;
    ++at;
    if (depth == 0) return at + 1;
  }
  return kUnclosed;
}

std::size_t TokenLength(std::string_view text, SqlDialect dialect) {
  const bool postgres = dialect == SqlDialect::kPostgres;
  const char first = text.front();
  if (text.starts_with("--")) {
    return std::min(text.size(), text.find_first_of(postgres ? "\r\n" : "\n"));
  }
  if (text.starts_with("/*")) {
    return postgres ? NestedCommentLength(text) : LengthThrough(text, "*/", 2);
  }
  // A doubled quote reads as two strings in a row, which comes to the same.
  if (first == '\'' || first == '"' || (!postgres && first == '`')) {
    return LengthThrough(text, text.substr(0, 1), 1);
  }
  if (!postgres && first == '[') return LengthThrough(text, "]", 1);
  if (postgres && StartsWithIgnoreCase(text, "e'")) return EscapeStringLength(text);
  if (postgres && first == '$') {
    const std::string_view tag = text.substr(0, NameLength(text.substr(1)) + 2);
    if (tag.size() > 1 && tag.ends_with('$') && !IsDigit(tag[1])) {
      return LengthThrough(text, tag, tag.size());
    }
  }
  if (text.starts_with("::")) return 2;
  if (first == ':' && text.size() > 1 && IsAlpha(text[1])) return 1 + NameLength(text.substr(1));
  return IsNameCharacter(first) ? NameLength(text, true) : 1;
}

}  // namespace

Result<Statement> ParseStatement(std::string_view query, SqlDialect dialect) {
  if (query.find('\0') != std::string_view::npos) return Fail(Code::kMalformed, "holds a NUL");
  const bool postgres = dialect == SqlDialect::kPostgres;
  Statement statement;
  bool begun = false;
  bool ended = false;
  while (!query.empty()) {
    const std::size_t length = TokenLength(query, dialect);
    if (length == kUnclosed) return Fail(Code::kMalformed, "has an unclosed quote or comment");
    const std::string_view token = query.substr(0, length);
    query.remove_prefix(length);
    if (token == ";") {
      ended = true;
      continue;
    }
    const bool blank = IsSpace(token[0]) || token.starts_with("--") || token.starts_with("/*");
    if (ended && !blank) return Fail(Code::kMalformed, "must be one statement");
    begun |= !blank;
    if (token == "$" || (!postgres && (token == "?" || token == "@" || token == ":"))) {
      return Fail(Code::kMalformed, "has a parameter with {}; write it like :requester", token);
    }
    if (token.size() > 1 && token[0] == ':' && token[1] != ':') {
      // Each use has its own number, so that PostgreSQL infers a type for each.
      statement.parameters.emplace_back(token.substr(1));
      statement.sql += fmt::format(" {}{}", postgres ? '$' : '?', statement.parameters.size());
    } else {
      statement.sql += token;
    }
  }
  if (!begun) return Fail(Code::kMalformed, "is empty");
  return statement;
}

Result<UrlTemplate> ParseUrlTemplate(std::string_view url) {
  if (Contains(url, "#")) return Fail(Code::kMalformed, "has a #fragment, which is never sent");
  const std::size_t scheme = url.find("://");
  const std::size_t host =
      scheme == std::string_view::npos ? scheme : url.find_first_not_of('/', scheme + 1);
  if (url.find('{') < url.find_first_of("/?", host)) {
    return Fail(Code::kMalformed, "may have {{names}} only in its path and query");
  }
  UrlTemplate parsed;
  bool in_path = true;
  for (std::size_t open = url.find('{'); open != std::string_view::npos; open = url.find('{')) {
    const std::size_t close = url.find('}', open);
    if (close == std::string_view::npos) return Fail(Code::kMalformed, "has an unclosed {{");
    in_path &= !Contains(url.substr(0, open), "?");
    parsed.slots.push_back({.before = std::string(url.substr(0, open)),
                            .name = std::string(url.substr(open + 1, close - open - 1)),
                            .in_path = in_path});
    url.remove_prefix(close + 1);
  }
  parsed.end = url;
  return parsed;
}

Status CheckPathArguments(std::string_view url, const Call& call) {
  ASSIGN_OR_RETURN(const UrlTemplate parsed, ParseUrlTemplate(url));
  for (const UrlTemplate::Slot& slot : parsed.slots) {
    const auto given = call.args.find(slot.name);
    if (!slot.in_path || given == call.args.end()) continue;
    const std::string text = ToText(given->second);
    if (text.find_first_of("/\\;%") != std::string::npos ||
        text.find_first_not_of('.') == std::string::npos) {
      return Fail(Code::kMalformed, "{} must be more than dots, and hold none of / \\ ; %",
                  slot.name);
    }
  }
  return {};
}

}  // namespace mailcell::storage::lookup
