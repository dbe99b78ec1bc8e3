// One login to an IMAP server (RFC 3501). libcurl connects, secures and logs in. The commands are
// written here, because libcurl's own mark what they fetch as read and cannot append a draft.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/host/imap_answer.h"
#include "base/host/mail_connection.h"

namespace mailcell::host {

struct ImapFolder {
  std::int64_t validity = 0;  // When it changes, the UIDs name other mail.
  std::int64_t next_uid = 0;  // 0 if the server does not say.
};

class ImapSession {
 public:
  // The most that Fetch gives of one mail.
  static constexpr std::size_t kMaxMailBytes = ImapAnswer::kMaxLiteralBytes;

  ImapSession() = default;
  ~ImapSession();

  Status Open(const MailServer& server);
  // Opens a folder for reading only. The calls that find and fetch concern that folder.
  Result<ImapFolder> Examine(const std::string& folder);
  // These give UIDs, in rising order.
  Result<std::vector<std::int64_t>> FindAfter(std::int64_t uid);
  Result<std::vector<std::int64_t>> FindSince(Timestamp day);
  Result<std::vector<std::int64_t>> FindMessageId(std::string_view header_id);
  // Both are empty if the mail has been removed meanwhile.
  Result<std::string> FetchHeader(std::int64_t uid);
  Result<std::string> Fetch(std::int64_t uid);
  // kUnknown if the server got all of the mail and did not answer.
  SendResult Append(const std::string& folder, std::string_view flags, std::string_view mail);

 private:
  Result<ImapAnswer> Ask(const std::string& command);
  Result<ImapAnswer> AskOrFail(const std::string& command);
  Result<std::vector<std::int64_t>> Find(const std::string& criteria);
  Result<std::string> FetchSection(std::int64_t uid, std::string_view section,
                                   std::size_t max_bytes);
  Result<ImapAnswer> ReadAnswer();
  Status Receive();
  Status Write(std::string_view bytes);
  Status WaitFor(short event);

  MailConnection connection_;
  bool open_ = false;
  std::string unread_;
  Deadline deadline_;  // Of the command under way.
};

}  // namespace mailcell::host
