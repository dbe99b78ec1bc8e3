#include "base/host/imap_answer.h"

#include <algorithm>
#include <optional>

#include "base/host/mail_server.h"
#include "base/text.h"

namespace mailcell::host {
namespace {

constexpr std::size_t kMaxResponseBytes = 8 << 20;
constexpr std::size_t kMaxLines = 100'000;

// UIDs have 32 bits (RFC 3501, 9), so counting on from one cannot overflow.
std::optional<std::int64_t> ParseUid(std::string_view text) {
  const std::optional<std::int64_t> number = ParseInteger(text);
  return number && *number > 0 && *number <= UINT32_MAX ? number : std::nullopt;
}

// The size of the literal that follows a line which ends like "{120}".
std::optional<std::int64_t> LiteralSize(std::string_view line) {
  const std::size_t open = line.rfind('{');
  if (!line.ends_with('}') || open == std::string::npos) return std::nullopt;
  return ParseInteger(line.substr(open + 1, line.size() - open - 2));
}

Result<std::string> TakeImapLine(std::string& unread, const std::function<Status()>& receive) {
  std::size_t searched = 0;
  while (unread.find('\n', searched) == std::string::npos) {
    searched = unread.size();
    if (searched > kMaxResponseBytes)
      return Fail(Code::kTooLarge, "the IMAP server's line does not end");
    RETURN_IF_ERROR(receive());
  }
  std::string_view rest = unread;
  std::string line(TakeLine(rest));
  unread.erase(0, unread.size() - rest.size());
  return line;
}

Result<std::string> TakeLiteral(std::size_t count, std::string& unread,
                                const std::function<Status()>& receive) {
  if (count > ImapAnswer::kMaxLiteralBytes)
    return Fail(Code::kTooLarge, "the IMAP server sent more than was asked for");
  while (unread.size() < count) RETURN_IF_ERROR(receive());
  std::string bytes = unread.substr(0, count);
  unread.erase(0, count);
  return bytes;
}

}  // namespace

Result<ImapAnswer> ImapAnswer::Take(std::string& unread, const std::function<Status()>& receive) {
  ImapAnswer answer;
  bool continued = false;  // What follows a literal is the rest of a line, whatever it looks like.
  while (answer.lines.size() < kMaxLines) {
    Result<std::string> read = TakeImapLine(unread, receive);
    RETURN_IF_ERROR(read);
    std::string& line = *read;
    if (!continued && (line.starts_with("+") || line.starts_with(kImapTag))) {
      answer.verdict = line.starts_with('+') ? "+" : line.substr(kImapTag.size());
      return answer;
    }
    const std::optional<std::int64_t> size = LiteralSize(line);
    continued = size.has_value();
    if (size) {
      ASSIGN_OR_RETURN(std::string literal,
                       TakeLiteral(static_cast<std::size_t>(*size), unread, receive));
      if (literal.size() > answer.literal.size()) answer.literal = std::move(literal);
    }
    answer.lines.push_back(std::move(line));
  }
  return Fail(Code::kTooLarge, "the IMAP server's answer does not end");
}

Status ImapAnswer::status() const {
  if (StartsWithIgnoreCase(verdict, "OK")) return {};
  return Fail(Code::kFailed, "the IMAP server said: {}", Excerpt(verdict));
}

std::int64_t ImapAnswer::NumberOf(std::string_view code) const {
  const std::string start = fmt::format("* OK [{} ", code);
  for (const std::string_view line : lines) {
    if (!StartsWithIgnoreCase(line, start)) continue;
    return ParseUid(line.substr(start.size(), line.find(']') - start.size())).value_or(0);
  }
  return 0;
}

std::vector<std::int64_t> ImapAnswer::Found() const {
  std::vector<std::int64_t> uids;
  for (const std::string& line : lines) {
    if (!StartsWithIgnoreCase(line, "* SEARCH")) continue;
    for (const std::string_view word : Split(line, ' ')) {
      if (const auto uid = ParseUid(word)) uids.push_back(*uid);
    }
  }
  std::ranges::sort(uids);
  return uids;
}

}  // namespace mailcell::host
