// Reads the header block: who wrote, whether a person did, and where a reply would go.
#pragma once

#include <string>
#include <string_view>

#include "base/mail/header_block.h"
#include "storage/intake/routing.h"
#include "storage/queue/header_facts.h"

namespace mailcell::storage::intake {

// `sender` is the envelope's, and empty for the null sender.
HeaderFacts ReadHeaderFacts(const mail::HeaderBlock& header, std::string_view sender,
                            const Mailbox& mailbox, const Router& router);

// The address in the To field, if there is just one.
std::string SoleRecipient(const mail::HeaderBlock& header);

// When the last MTA took it, by its Received field.
std::optional<Timestamp> ArrivalTime(const mail::HeaderBlock& header);

// For mail from a file, which keeps no more of its envelope than a Return-Path field.
std::string LikelySender(const mail::HeaderBlock& header);

}  // namespace mailcell::storage::intake
