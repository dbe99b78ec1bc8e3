// The ways out: where they lead, and the two ways to an MTA.
#pragma once

#include <string>
#include <string_view>

#include "approval/dispatch/reply.h"
#include "storage/queue/records.h"

namespace mailcell::approval::dispatch {

// Where an approved reply goes.
enum class Deliver { kSend, kDrafts };
constexpr auto NamesOf(Deliver) { return std::array{"send", "drafts"}; }

struct ImapSettings {
  host::MailServer server;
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

// Of an error from RunCommand. The others can come after the program has started.
inline bool NeverStarted(const Error& error) { return error.message.starts_with("cannot run "); }

// Goes as far as a delivery from `address` to itself would, but sends no mail. With no address it
// stops after the login.
Status ProbeSmtp(const host::MailServer& server, const std::string& address);

// Both give kUnknown if the MTA may have taken the mail without our hearing so.
SendResult SendBySmtp(const host::MailServer& server, const OutgoingMail& mail);
SendResult SendBySendmail(const std::string& program, const OutgoingMail& mail);

}  // namespace mailcell::approval::dispatch
