#pragma once

#include "base/files.h"
#include "ingest/agent/loop/agent_loop.h"

namespace mailcell::ingest::agent::loop {

// A folder that the shell may write to, with mail.eml, the body as mail.txt, the attached files
// and archive members in files/, and the text of each of those and of fetched pages in text/.
Result<TemporaryDirectory> MakeWorkFolder(const Assignment& assignment);

}  // namespace mailcell::ingest::agent::loop
