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

// Connects, secures and logs in as a delivery would, but sends no mail.
Status ProbeSmtp(const host::MailServer& server);

// Both give kUnknown if the MTA may have taken the mail without our hearing so.
SendResult SendBySmtp(const host::MailServer& server, const OutgoingMail& mail);
SendResult SendBySendmail(const std::string& program, const OutgoingMail& mail);

}  // namespace mailcell::approval::dispatch
