// The mail that leaves here. Every value is checked or encoded, so none can begin a header of its
// own, whatever the store holds.
#pragma once

#include <string>
#include <string_view>

#include "base/mail/address.h"
#include "base/result.h"
#include "storage/queue/records.h"

namespace mailcell::approval::dispatch {

using host::SendOutcome, host::SendResult, storage::Delivery, storage::Proposal, storage::QueueRow;

struct OutgoingMail {
  mail::Address from;
  mail::Address to;
  std::string wire;  // The whole message, with CRLF line ends.
};

// The approved reply and its files, threaded under the message that it answers.
Result<OutgoingMail> ComposeReply(const Delivery& delivery, std::string_view from_name,
                                  Timestamp now);
// A note about the approved action, with the `original` message attached.
Result<OutgoingMail> ComposeForward(const Delivery& delivery, std::string_view from_name,
                                    const std::string& to, std::string_view original,
                                    Timestamp now);
// Plain text from mailcell itself.
Result<OutgoingMail> ComposeNotice(const std::string& from, const std::string& to,
                                   std::string_view subject, std::string_view body, Timestamp now);

}  // namespace mailcell::approval::dispatch
