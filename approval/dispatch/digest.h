// Tells the team that work is waiting. It holds counts and ages, and nothing that a sender wrote.
#pragma once

#include <functional>
#include <string>

#include "approval/dispatch/transport.h"
#include "storage/queue/outbox.h"

namespace mailcell::approval::dispatch {

struct DigestSettings {
  std::string from;
  std::string to;  // If empty, it goes to the webhook.
  WebhookSettings webhook;
  Duration every = std::chrono::hours(4);
};

// Does nothing unless work waits and no process has sent a digest within `every`.
Status SendDigestIfDue(storage::Outbox& outbox, const DigestSettings& digest,
                       const std::function<SendResult(const OutgoingMail&)>& send_mail);

}  // namespace mailcell::approval::dispatch
