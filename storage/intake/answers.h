// Recognises the replies that colleagues send from their own mail programs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "storage/intake/routing.h"
#include "storage/queue/spool.h"

namespace mailcell::storage::intake {

// Both are only for mail that is known to be a colleague's: its sender logged in, or it lies in the
// team's Sent folder. `recipients` are those of the envelope; if there are none, those of the
// header are taken.

// Needs no more of the mail than its header.
Result<bool> IsAnswer(Spool& spool, const Router& router, std::string_view raw,
                      const std::vector<std::string>& recipients = {});
// Adds it to the thread and closes the draft. Returns nothing if it answers no message here.
Result<std::vector<Spooled>> TakeInAnswer(Spool& spool, const Router& router,
                                          const Envelope& envelope, std::string_view raw,
                                          const std::vector<std::string>& recipients = {});

}  // namespace mailcell::storage::intake
