// An SMTP or IMAP server, and how an attempt to hand something to any server can end.
#pragma once

#include <string>
#include <string_view>

#include "base/enum_names.h"
#include "base/result.h"
#include "base/text.h"
#include "base/time.h"
#include "base/utf8.h"

namespace mailcell::host {

// kAuto requires STARTTLS unless the server is on this host. There, an SMTP login uses it if
// offered.
enum class StartTls { kAuto, kRequired, kOff };
constexpr auto NamesOf(StartTls) { return std::array{"auto", "required", "off"}; }

enum class MailProtocol { kSmtp, kImap };
constexpr auto NamesOf(MailProtocol) { return std::array{"smtp", "imap"}; }

struct MailServer {
  std::string url;
  StartTls starttls = StartTls::kAuto;
  std::string ca_file;  // In place of the system's authorities.
  std::string username;
  std::string password_file;  // Read for each connection.
};

// Fails for a URL of another protocol, and for a password that would cross a network in the clear.
Status CheckMailServer(const MailServer& server, MailProtocol protocol);
// kDrafted: a reply was put into a Drafts folder, for a person to send.
enum class SendOutcome { kSent, kTryLater, kRefused, kUnknown, kDrafted };
constexpr auto NamesOf(SendOutcome) {
  return std::array{"sent", "send_deferred", "send_failed", "send_unknown", "filed_in_drafts"};
}

struct SendResult {
  SendOutcome outcome = SendOutcome::kUnknown;
  std::string detail;
  Duration retry_after{};  // What the other side asked for.
};

// The start of what another program said, fit to be stored.
inline std::string Excerpt(std::string_view said) {
  constexpr std::size_t kMaxBytes = 400;
  return RepairUtf8(Trim(said).substr(0, kMaxBytes));
}

}  // namespace mailcell::host
