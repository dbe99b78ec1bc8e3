// The team's own folders: Drafts, for replies that a person sends, and Sent.
#pragma once

#include <stop_token>
#include <string>

#include "approval/dispatch/transport.h"
#include "storage/intake/intake.h"
#include "storage/queue/outbox.h"

namespace mailcell::approval::dispatch {

// Logs in, and opens each folder that the settings use.
Status ProbeImap(const ImapSettings& imap);
// Gives kSent if the folder then holds a mail with this `header_id`, and never kUnknown.
SendResult CopyToSent(const ImapSettings& imap, const OutgoingMail& mail,
                      const std::string& header_id);
// Gives kDrafted if the folder then holds a mail with this `header_id`.
SendResult FileInDrafts(const ImapSettings& imap, const OutgoingMail& mail,
                        const std::string& header_id);
// Admits the answers that are new in Sent since any process last looked. Marks nothing as read.
Status ReadSentFolder(storage::Outbox& outbox, const ImapSettings& imap,
                      const storage::intake::Intake& intake, const std::stop_token& stop);

}  // namespace mailcell::approval::dispatch
