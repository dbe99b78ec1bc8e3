#include "approval/imap_session.h"

#include <poll.h>

#include <algorithm>
#include <array>

#include "base/mail/header_block.h"
#include "base/mail/transfer_encoding.h"

namespace mailcell {
namespace {

constexpr Duration kLoginTime = std::chrono::seconds(30);
constexpr Duration kCommandTime = std::chrono::minutes(2);
constexpr std::size_t kMaxResponseBytes = 8 << 20;
constexpr std::size_t kMaxLines = 100'000;
// One command is under way at a time, so one tag will do.
constexpr std::string_view kTag = "mc ";

// `text` is printable ASCII.
std::string Quoted(std::string_view text) {
  return '"' + ReplaceAll(ReplaceAll(text, "\\", "\\\\"), "\"", "\\\"") + '"';
}

void AppendUtf16(std::string& bytes, char32_t c) {
  const auto unit = [&](char32_t value) {
    bytes += static_cast<char>(value >> 8);
    bytes += static_cast<char>(value & 0xFF);
  };
  if (c < 0x10000) return unit(c);
  unit(0xD800 + ((c - 0x10000) >> 10));
  unit(0xDC00 + (c & 0x3FF));
}

// In modified UTF-7 (RFC 3501, 5.1.3).
std::string FolderName(std::string_view name) {
  const auto printable = [&] { return name.front() >= ' ' && name.front() <= '~'; };
  std::string encoded;
  while (!name.empty()) {
    if (printable()) {
      encoded += name.front() == '&' ? "&-" : name.substr(0, 1);
      name.remove_prefix(1);
      continue;
    }
    std::string utf16;
    while (!name.empty() && !printable()) AppendUtf16(utf16, TakeCodePoint(name));
    encoded += '&' + ReplaceAll(ReplaceAll(EncodeBase64(utf16), "=", ""), "/", ",") + '-';
  }
  return Quoted(encoded);
}

// The size of the literal that follows a line which ends like "{120}".
std::optional<std::int64_t> LiteralSize(std::string_view line) {
  const std::size_t open = line.rfind('{');
  if (!line.ends_with('}') || open == std::string::npos) return std::nullopt;
  return ParseInteger(line.substr(open + 1, line.size() - open - 2));
}

// From a line like "* OK [UIDNEXT 7] Predicted". 0 if there is none.
std::int64_t NumberOf(const std::vector<std::string>& lines, std::string_view code) {
  const std::string start = fmt::format("* OK [{} ", code);
  for (const std::string_view line : lines) {
    if (!StartsWithIgnoreCase(line, start)) continue;
    return ParseInteger(line.substr(start.size(), line.find(']') - start.size())).value_or(0);
  }
  return 0;
}

}  // namespace

Status ImapSession::Answer::status() const {
  if (StartsWithIgnoreCase(verdict, "OK")) return {};
  return Fail(Code::kFailed, "the IMAP server said: {}", Excerpt(verdict));
}

ImapSession::~ImapSession() {
  if (!open_) return;
  // A courtesy, which is not worth a wait.
  deadline_ = DeadlineAfter(Duration());
  static_cast<void>(Write(fmt::format("{}LOGOUT\r\n", kTag)));
}

Status ImapSession::Open(const MailServer& server) {
  RETURN_IF_ERROR(connection_.Configure(server, MailProtocol::kImap));
  const CURLcode code = connection_.LogIn(kLoginTime);
  open_ = code == CURLE_OK;
  if (open_) return {};
  return Fail(Code::kFailed, "cannot log in to {}: {}", server.url, connection_.Explain(code));
}

Result<ImapFolder> ImapSession::Examine(const std::string& folder) {
  const Result<Answer> answer = AskOrFail("EXAMINE " + FolderName(folder));
  if (!answer.ok()) return answer.error().In("cannot open the folder " + folder);
  return ImapFolder{NumberOf(answer->lines, "UIDVALIDITY"), NumberOf(answer->lines, "UIDNEXT")};
}

Result<std::vector<std::int64_t>> ImapSession::FindAfter(std::int64_t uid) {
  ASSIGN_OR_RETURN(std::vector<std::int64_t> uids, Find(fmt::format("UID {}:*", uid + 1)));
  // Such a range always holds the newest mail, however old that is.
  std::erase_if(uids, [&](std::int64_t found) { return found <= uid; });
  return uids;
}

Result<std::vector<std::int64_t>> ImapSession::FindSince(Timestamp day) {
  const std::string date = FormatMailDate(day);
  const std::vector<std::string_view> words = Split(date, ' ');
  return Find(fmt::format("SINCE {}-{}-{}", words.at(1), words.at(2), words.at(3)));
}

Result<std::vector<std::int64_t>> ImapSession::FindMessageId(std::string_view header_id) {
  const std::vector<std::string> ids = ParseMessageIds(header_id);
  if (ids.empty()) return Fail(Code::kMalformed, "{} is not a Message-ID", header_id);
  return Find("HEADER Message-ID " + Quoted(ids.front()));
}

Result<std::vector<std::int64_t>> ImapSession::Find(const std::string& criteria) {
  ASSIGN_OR_RETURN(const Answer answer, AskOrFail("UID SEARCH " + criteria));
  std::vector<std::int64_t> uids;
  for (const std::string& line : answer.lines) {
    if (!StartsWithIgnoreCase(line, "* SEARCH")) continue;
    for (const std::string_view word : Split(line, ' ')) {
      if (const auto uid = ParseInteger(word)) uids.push_back(*uid);
    }
  }
  std::ranges::sort(uids);
  return uids;
}

Result<std::string> ImapSession::FetchHeader(std::int64_t uid) {
  return FetchSection(uid, "HEADER", HeaderBlock::kMaxBytes);
}

Result<std::string> ImapSession::Fetch(std::int64_t uid) {
  return FetchSection(uid, "", kMaxMailBytes);
}

Result<std::string> ImapSession::FetchSection(std::int64_t uid, std::string_view section,
                                              std::size_t max_bytes) {
  ASSIGN_OR_RETURN(Answer answer, AskOrFail(fmt::format("UID FETCH {} (BODY.PEEK[{}]<0.{}>)", uid,
                                                        section, max_bytes)));
  return std::move(answer.literal);
}

SendResult ImapSession::Append(const std::string& folder, std::string_view flags,
                               std::string_view mail) {
  Result<Answer> answer =
      Ask(fmt::format("APPEND {} ({}) {{{}}}", FolderName(folder), flags, mail.size()));
  if (!answer.ok()) return {SendOutcome::kTryLater, answer.error().message};
  if (answer->verdict == "+") {
    const Status written = Write(std::string(mail) + "\r\n");
    answer = written.ok() ? ReadAnswer() : written.error();
    if (!answer.ok()) return {SendOutcome::kUnknown, answer.error().message};
  }
  const Status taken = answer->status();
  if (taken.ok()) return {SendOutcome::kSent};
  // A full mailbox or a missing folder is the operator's to fix, and the mail can wait for that.
  const bool never = Contains(answer->verdict, "[TOOBIG]");
  return {never ? SendOutcome::kRefused : SendOutcome::kTryLater, taken.error().message};
}

Result<ImapSession::Answer> ImapSession::Ask(const std::string& command) {
  deadline_ = DeadlineAfter(kCommandTime);
  RETURN_IF_ERROR(Write(fmt::format("{}{}\r\n", kTag, command)));
  return ReadAnswer();
}

Result<ImapSession::Answer> ImapSession::AskOrFail(const std::string& command) {
  ASSIGN_OR_RETURN(Answer answer, Ask(command));
  RETURN_IF_ERROR(answer.status());
  return answer;
}

Result<ImapSession::Answer> ImapSession::ReadAnswer() {
  Answer answer;
  bool continued = false;  // What follows a literal is the rest of a line, whatever it looks like.
  while (answer.lines.size() < kMaxLines) {
    Result<std::string> read = ReadLine();
    RETURN_IF_ERROR(read);
    std::string& line = *read;
    if (!continued && (line.starts_with("+") || line.starts_with(kTag))) {
      answer.verdict = line.starts_with('+') ? "+" : line.substr(kTag.size());
      return answer;
    }
    const std::optional<std::int64_t> size = LiteralSize(line);
    continued = size.has_value();
    if (size) {
      ASSIGN_OR_RETURN(std::string literal, ReadBytes(static_cast<std::size_t>(*size)));
      if (literal.size() > answer.literal.size()) answer.literal = std::move(literal);
    }
    answer.lines.push_back(std::move(line));
  }
  return Fail(Code::kTooLarge, "the IMAP server's answer does not end");
}

Result<std::string> ImapSession::ReadLine() {
  std::size_t searched = 0;
  while (unread_.find('\n', searched) == std::string::npos) {
    searched = unread_.size();
    if (searched > kMaxResponseBytes)
      return Fail(Code::kTooLarge, "the IMAP server's line does not end");
    RETURN_IF_ERROR(Receive());
  }
  std::string_view rest = unread_;
  std::string line(TakeLine(rest));
  unread_.erase(0, unread_.size() - rest.size());
  return line;
}

Result<std::string> ImapSession::ReadBytes(std::size_t count) {
  if (count > kMaxMailBytes)
    return Fail(Code::kTooLarge, "the IMAP server sent more than was asked for");
  while (unread_.size() < count) RETURN_IF_ERROR(Receive());
  std::string bytes = unread_.substr(0, count);
  unread_.erase(0, count);
  return bytes;
}

Status ImapSession::Receive() {
  std::array<char, 16 << 10> buffer{};
  std::size_t size = 0;
  CURLcode code = CURLE_OK;
  while ((code = curl_easy_recv(connection_.handle(), buffer.data(), buffer.size(), &size)) ==
         CURLE_AGAIN) {
    RETURN_IF_ERROR(WaitFor(POLLIN));
  }
  if (code != CURLE_OK || size == 0) return Fail(Code::kFailed, "the IMAP server hung up");
  unread_.append(buffer.data(), size);
  return {};
}

Status ImapSession::Write(std::string_view bytes) {
  while (!bytes.empty()) {
    std::size_t size = 0;
    const CURLcode code = curl_easy_send(connection_.handle(), bytes.data(), bytes.size(), &size);
    if (code == CURLE_AGAIN) {
      RETURN_IF_ERROR(WaitFor(POLLOUT));
    } else if (code != CURLE_OK) {
      return Fail(Code::kFailed, "the IMAP server hung up");
    }
    bytes.remove_prefix(size);
  }
  return {};
}

Status ImapSession::WaitFor(short event) {
  pollfd watched{.fd = CURL_SOCKET_BAD, .events = event};
  curl_easy_getinfo(connection_.handle(), CURLINFO_ACTIVESOCKET, &watched.fd);
  if (watched.fd == CURL_SOCKET_BAD) return Fail(Code::kFailed, "the IMAP server hung up");
  const auto left = std::chrono::ceil<Duration>(deadline_ - Deadline::clock::now());
  if (left <= Duration() || poll(&watched, 1, static_cast<int>(left.count())) == 0) {
    return Fail(Code::kTimeout, "the IMAP server did not answer in {}",
                FormatDuration(kCommandTime));
  }
  return {};
}

}  // namespace mailcell
