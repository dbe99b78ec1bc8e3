// Turns a mail that the MTA has shown us into items of the queue.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/mail/header_block.h"
#include "storage/intake/routing.h"
#include "storage/queue/spool.h"

namespace mailcell::storage::intake {

// What we add to a mail that we have stored.
inline constexpr const char* kIdField = "X-Mailcell-Id";

// Commits `raw` once for each mailbox that `recipients` reach, and returns the ids.
Result<std::vector<std::string>> TakeIn(Spool& spool, const Router& router,
                                        const Envelope& envelope,
                                        const std::vector<Recipient>& recipients,
                                        std::string_view raw, const SpoolTerms& terms = {});

enum class ImportAs {
  kNew,
  kHistory,  // Read and filed as closed. It is the team's own if it is from a mailbox and was never
             // received.
  kSentHistory,  // The same, and the team's own whatever its From.
};

// Commits a mail from a file to `mailbox`, unless it is there already.
Result<Spooled> Import(Spool& spool, const Router& router, const Mailbox& mailbox,
                       std::string_view raw, const std::string& actor,
                       ImportAs as = ImportAs::kNew);

}  // namespace mailcell::storage::intake
