// Writing a reply in the reviewer's own editor.
#pragma once

#include "approval/desk/desk.h"

namespace mailcell::app {

// Opens `start.body` in $VISUAL or $EDITOR, and saves the result over the revision that was `seen`.
// If that fails, the error says where the text is kept.
Result<storage::Ticket> EditInEditor(const approval::Desk& desk, const storage::Ticket& seen,
                                     storage::ReplyEdit start);

}  // namespace mailcell::app
