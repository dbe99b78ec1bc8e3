// What links led to, read as attachments are.
#pragma once

#include <string>
#include <vector>

#include "base/protocol/limits.h"
#include "base/protocol/report.h"
#include "ingest/extract/extraction.h"

namespace mailcell::ingest::links {

struct Download {
  std::size_t link = 0;  // Its index in the report.
  std::string name;
  std::string content_type;
  std::string cut_short;  // Why these are not all of its bytes, if so.
  std::string bytes;
};

// Reads each, within the parts, text and previews that `report` has left of `limits`, and adds to
// its findings and previews. Their place is like "link 2/invoice.pdf". The links in a download are
// not listed.
std::vector<Attachment> ReadDownloads(const std::vector<Download>& downloads, Limits limits,
                                      Report& report, const Extraction::Watcher& watcher = {});

}  // namespace mailcell::ingest::links
