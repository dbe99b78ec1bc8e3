// The dispatch role: the only code that acts on the world, and only on what was approved (G8).
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "approval/dispatch/actions.h"
#include "approval/dispatch/digest.h"
#include "approval/dispatch/imap.h"
#include "approval/dispatch/transport.h"
#include "storage/queue/work_loop.h"

namespace mailcell::approval::dispatch {

struct ReplySettings {
  host::MailServer smtp{.url = "smtp://127.0.0.1:25"};
  std::string sendmail;  // If set, it is used in place of SMTP.
  std::int64_t attempts = 30;
  Duration retry_delay = std::chrono::seconds(30);  // Doubles with each attempt, up to an hour.
  std::map<std::string, std::string> from_names;    // By mailbox.
  std::vector<ActionSettings> actions;
  std::map<std::string, ImapSettings> imap;  // By mailbox.
  std::optional<DigestSettings> digest;
};

// By the way that replies take.
SendResult SendMail(const ReplySettings& settings, const OutgoingMail& mail);

// Returns as RunWorkLoop does, once the replies under way are settled. It keeps its ledger in
// `state_dir`.
Status RunDispatcher(storage::Outbox& outbox, const std::string& state_dir,
                     const ReplySettings& settings, const storage::intake::Intake& intake,
                     const storage::WorkEvents& events);

}  // namespace mailcell::approval::dispatch
