// The MTA's hold queue, which only root may change. packaging/mailcell-release does that.
#pragma once

#include <string>

#include "milter/settings.h"

namespace mailcell::app {

// `how` is kReleased or kDiscarded. Returns that, or kGone if the MTA no longer holds the mail.
Result<storage::Hold> TakeFromHold(const milter::MilterSettings& settings, storage::Hold how,
                                   const std::string& queue_id, const std::string& id);

// Fails unless TakeFromHold could run. Changes nothing.
Status ProbeHoldQueue(const milter::MilterSettings& settings);

// The line for sudoers that lets this user do it.
std::string SudoersLine();

}  // namespace mailcell::app
