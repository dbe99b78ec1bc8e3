// The ways out: where they lead, how an attempt can end, and the two ways to an MTA.
#pragma once

#include <string>
#include <string_view>

#include "approval/dispatch/reply.h"
#include "base/enum_names.h"
#include "base/text.h"
#include "base/utf8.h"
#include "storage/queue/records.h"

namespace mailcell {

// kAuto requires STARTTLS unless the server is on this host.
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

// Where an approved reply goes.
enum class Deliver { kSend, kDrafts };
constexpr auto NamesOf(Deliver) { return std::array{"send", "drafts"}; }

struct ImapSettings {
  MailServer server;
  Deliver deliver = Deliver::kSend;
  std::string sent = "Sent";
  std::string drafts = "Drafts";
  bool copy_to_sent = true;
  bool watch_sent = true;
  Duration poll = std::chrono::minutes(1);
};

struct WebhookSettings {
  std::string url;  // Its path may be a secret.
  std::string secret_file;
  std::string ca_file;
};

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

// Fails for a URL of another protocol, and for a password that would cross a network in the clear.
Status CheckMailServer(const MailServer& server, MailProtocol protocol);
// Connects, secures and logs in as a delivery would, but sends no mail.
Status ProbeSmtp(const MailServer& server);

// Both give kUnknown if the MTA may have taken the mail without our hearing so.
SendResult SendBySmtp(const MailServer& server, const OutgoingMail& mail);
SendResult SendBySendmail(const std::string& program, const OutgoingMail& mail);

}  // namespace mailcell
