// The marks of a queue that has gone back in time. Only storage/ includes this.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "storage/database.h"

namespace mailcell::storage::inline queue {

// Stops every dispatcher until DoubtAllSince. `to` is how far the queue has gone back.
void HoldEffects(Transaction& tx, Timestamp to);
// That `to`, while effects are held.
std::optional<Timestamp> EffectsHeldSince(Transaction& tx);
// The host that has them held. Empty if none has.
std::string EffectsHeldBy(Transaction& tx);
Error EffectsAreHeld();
// That `to`, or else the time of the queue's last change.
Timestamp TimeSetBackTo(Transaction& tx);

// Makes all that was approved wait for a person's word, and so ends a hold.
void DoubtAllSince(Transaction& tx, Timestamp taken_at);
// An id for each time that this was done.
std::vector<std::string> RestoresOf(Transaction& tx);
// If a message reached the MTA before a restore, says that it may have been answered.
void NoteIfFromBeforeRestore(Transaction& tx, const std::string& id, Timestamp delivered_at);

}  // namespace mailcell::storage::inline queue
