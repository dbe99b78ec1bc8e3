// Opens hostile mail. Only a cell may call these (G2), from a process with one thread.
#pragma once

#include <string_view>

#include "base/protocol/limits.h"
#include "base/protocol/report.h"
#include "base/result.h"
#include "ingest/extract/extraction.h"

namespace mailcell::ingest::mime {

// Call it once, before the snapshot: loads what every cell can share, and fails if a parser does
// not work in this file system.
Status LoadParsers();

// Never fails. Whatever was not read shows in `unread` or in the status of an attachment.
Report DetonateMessage(std::string_view raw, const Limits& limits,
                       const Extraction::Watcher& watcher = {});
// The same for a bare file, which becomes the one attachment.
Report DetonateDocument(std::string_view filename, std::string_view bytes, const Limits& limits,
                        const Extraction::Watcher& watcher = {});

}  // namespace mailcell::ingest::mime
