#include "base/host/imap_session.h"

#include <poll.h>

#include <array>

#include "base/mail/header_block.h"
#include "base/mail/transfer_encoding.h"
#include "base/utf16.h"

namespace mailcell::host {
namespace {

constexpr Duration kLoginTime = std::chrono::seconds(30);
constexpr Duration kCommandTime = std::chrono::minutes(2);

// `text` is printable ASCII.
std::string Quoted(std::string_view text) {
  return '"' + ReplaceAll(ReplaceAll(text, "\\", "\\\\"), "\"", "\\\"") + '"';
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
    while (!name.empty() && !printable()) {
      for (const char16_t unit : Utf16Units(TakeCodePoint(name)))
        utf16 += {static_cast<char>(unit >> 8), static_cast<char>(unit)};
    }
    encoded += '&' + ReplaceAll(ReplaceAll(mail::EncodeBase64(utf16), "=", ""), "/", ",") + '-';
  }
  return Quoted(encoded);
}

}  // namespace

ImapSession::~ImapSession() {
  if (!open_) return;
  // A courtesy, which is not worth a wait.
  deadline_ = DeadlineAfter(Duration());
  static_cast<void>(Write(fmt::format("{}LOGOUT\r\n", kImapTag)));
}

Status ImapSession::Open(const MailServer& server) {
  RETURN_IF_ERROR(connection_.Configure(server, MailProtocol::kImap));
  const CURLcode code = connection_.LogIn(kLoginTime);
  open_ = code == CURLE_OK;
  if (open_) return {};
  return Fail(Code::kFailed, "cannot log in to {}: {}", server.url, connection_.Explain(code));
}

Result<ImapFolder> ImapSession::Examine(const std::string& folder) {
  const Result<ImapAnswer> answer = AskOrFail("EXAMINE " + FolderName(folder));
  if (!answer.ok()) return answer.error().In("cannot open the folder " + folder);
  return ImapFolder{answer->NumberOf("UIDVALIDITY"), answer->NumberOf("UIDNEXT")};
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
  const std::vector<std::string> ids = mail::ParseMessageIds(header_id);
  if (ids.empty()) return Fail(Code::kMalformed, "{} is not a Message-ID", header_id);
  return Find("HEADER Message-ID " + Quoted(ids.front()));
}

Result<std::vector<std::int64_t>> ImapSession::Find(const std::string& criteria) {
  ASSIGN_OR_RETURN(const ImapAnswer answer, AskOrFail("UID SEARCH " + criteria));
  return answer.Found();
}

Result<std::string> ImapSession::FetchHeader(std::int64_t uid) {
  return FetchSection(uid, "HEADER", mail::HeaderBlock::kMaxBytes);
}

Result<std::string> ImapSession::Fetch(std::int64_t uid) {
  return FetchSection(uid, "", kMaxMailBytes);
}

Result<std::string> ImapSession::FetchSection(std::int64_t uid, std::string_view section,
                                              std::size_t max_bytes) {
  ASSIGN_OR_RETURN(ImapAnswer answer, AskOrFail(fmt::format("UID FETCH {} (BODY.PEEK[{}]<0.{}>)",
                                                            uid, section, max_bytes)));
  return std::move(answer.literal);
}

SendResult ImapSession::Append(const std::string& folder, std::string_view flags,
                               std::string_view mail) {
  Result<ImapAnswer> answer =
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

Result<ImapAnswer> ImapSession::Ask(const std::string& command) {
  deadline_ = DeadlineAfter(kCommandTime);
  RETURN_IF_ERROR(Write(fmt::format("{}{}\r\n", kImapTag, command)));
  return ReadAnswer();
}

Result<ImapAnswer> ImapSession::AskOrFail(const std::string& command) {
  ASSIGN_OR_RETURN(ImapAnswer answer, Ask(command));
  RETURN_IF_ERROR(answer.status());
  return answer;
}

Result<ImapAnswer> ImapSession::ReadAnswer() {
  return ImapAnswer::Take(unread_, [this] { return Receive(); });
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

}  // namespace mailcell::host
