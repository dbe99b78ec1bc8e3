// The two ways to hand a reply to an MTA.
#pragma once

#include <string>

#include "approval/reply.h"
#include "base/enum_names.h"
#include "storage/records.h"

namespace mailcell {

// kAuto requires STARTTLS unless the server is on this host.
enum class StartTls { kAuto, kRequired, kOff };
constexpr auto NamesOf(StartTls) { return std::array{"auto", "required", "off"}; }

struct SmtpSettings {
  std::string url = "smtp://127.0.0.1:25";
  StartTls starttls = StartTls::kAuto;
  std::string ca_file;  // In place of the system's authorities.
  std::string username;
  std::string password_file;  // Read for each attempt.
};

struct SendResult {
  SendOutcome outcome = SendOutcome::kUnknown;
  std::string detail;
};

// Fails for a URL that is not SMTP, and for a password that would cross a network in the clear.
Status CheckSmtpSettings(const SmtpSettings& settings);
// Connects, secures and logs in as a delivery would, but sends no mail.
Status ProbeSmtp(const SmtpSettings& settings);

// Both give kUnknown if the MTA may have taken the mail without our hearing so.
SendResult SendBySmtp(const SmtpSettings& settings, const OutgoingMail& mail);
SendResult SendBySendmail(const std::string& program, const OutgoingMail& mail);

}  // namespace mailcell
