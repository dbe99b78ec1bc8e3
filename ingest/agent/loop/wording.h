// Data as a model reads it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/protocol/evidence.h"
#include "base/protocol/report.h"

namespace mailcell::ingest::agent::loop {

// An attachment or a fetched page, at any depth.
struct NamedAttachment {
  std::string name;  // Such as "receipts.zip/a.pdf", or a URL. No two are alike.
  const Attachment* file = nullptr;
};
// They point into `report`.
std::vector<NamedAttachment> DocumentsOf(const Report& report);

// At most about `max_bytes` of `text`, with a mark if it was cut.
std::string Shortened(std::string_view text, std::size_t max_bytes);
// `text` between tags that it cannot close, as valid UTF-8 without invisible characters.
std::string Fenced(std::string_view tag, std::string_view text);

std::string Describe(const Rows& rows);
std::string Describe(const std::vector<Passage>& passages);
// Keeps the newest mails if not all fit.
std::string Describe(const std::vector<ThreadEntry>& thread, std::size_t max_bytes);

}  // namespace mailcell::ingest::agent::loop
