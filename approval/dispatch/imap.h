// The team's own folders: Drafts, for replies that a person sends, and Sent.
#pragma once

#include <functional>
#include <stop_token>
#include <string>
#include <string_view>

#include "approval/dispatch/transport.h"
#include "storage/queue/outbox.h"

namespace mailcell::approval::dispatch {

// What to make of the mail in a Sent folder.
struct SentMailReader {
  std::function<Result<bool>(std::string_view header)> wants;
  std::function<Status(std::string_view mail)> take;  // Must bear getting a mail twice.
};

// Logs in, and opens each folder that the settings use.
Status ProbeImap(const ImapSettings& imap);
Status CopyToSent(const ImapSettings& imap, const OutgoingMail& mail);
// Gives kDrafted if the folder then holds a mail with this `header_id`.
host::SendResult FileInDrafts(const ImapSettings& imap, const OutgoingMail& mail,
                              const std::string& header_id);
// Hands over what is new in Sent since the last call of any process. Marks nothing as read.
Status ReadSentFolder(storage::Outbox& outbox, const ImapSettings& imap,
                      const SentMailReader& reader, const std::stop_token& stop);

}  // namespace mailcell::approval::dispatch
