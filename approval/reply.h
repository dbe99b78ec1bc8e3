#pragma once

#include <string>
#include <string_view>

#include "base/mail/address.h"
#include "base/result.h"
#include "storage/records.h"

namespace mailcell {

struct OutgoingMail {
  Address from;
  Address to;
  std::string wire;  // The whole message, with CRLF line ends.
};

// Builds the approved reply, threaded under the message that it answers. Every value is checked
// or encoded here, so none can begin a header of its own, whatever the store holds.
Result<OutgoingMail> ComposeReply(const Delivery& delivery, std::string_view from_name,
                                  Timestamp now);

}  // namespace mailcell
