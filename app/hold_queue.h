// The MTA's hold queue, which only root may change. packaging/mailcell-release does that.
#pragma once

#include <string>

#include "milter/settings.h"

namespace mailcell {

// `how` is kReleased or kDiscarded. Returns that, or kGone if the MTA no longer holds the mail.
Result<Hold> TakeFromHold(const MilterSettings& settings, Hold how, const std::string& queue_id,
                          const std::string& id);

// Fails unless TakeFromHold could run. Changes nothing.
Status ProbeHoldQueue(const MilterSettings& settings);

// The line for sudoers that lets this user do it.
std::string SudoersLine();

}  // namespace mailcell
