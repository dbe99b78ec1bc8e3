// Writing a reply in the reviewer's own editor.
#pragma once

#include "approval/desk/desk.h"

namespace mailcell {

// Opens `start.body` in $VISUAL or $EDITOR, and saves the result over the revision that was `seen`.
// If that fails, the error says where the text is kept.
Result<Ticket> EditInEditor(const Desk& desk, const Ticket& seen, ReplyEdit start);

}  // namespace mailcell
