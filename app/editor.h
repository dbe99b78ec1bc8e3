// Writing a reply in the reviewer's own editor.
#pragma once

#include "approval/desk/desk.h"

namespace mailcell::app {

// Opens `start.body` in $VISUAL or $EDITOR, and saves the result over the revision that was `seen`.
// If that fails, the error says where the text is kept.
Result<storage::QueueRow> EditInEditor(const approval::Desk& desk, const storage::Actor& actor,
                                       const storage::Seen& seen, storage::decision::Edit start);

}  // namespace mailcell::app
