// The two ways to a new draft at the terminal: the reviewer's own editor, and a new cell.
#pragma once

#include "app/config/config.h"

namespace mailcell::app {

// Opens `start.body` in $VISUAL or $EDITOR, and saves the result over the revision that was `seen`.
// If that fails, the error says where the text is kept.
Result<QueueRow> EditInEditor(const approval::Desk& desk, const Actor& actor, const Seen& seen,
                              decision::Edit start);

// Waits until the redraft that was queued for `asked` is over, and fails if it has given no new
// draft. If no service takes the job up, this process does it.
Status AwaitRedraft(Store& store, const Config& config, const QueueRow& asked);

}  // namespace mailcell::app
