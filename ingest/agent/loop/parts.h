// The parts of the agent's loop. Only this folder includes this.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "base/protocol/evidence.h"
#include "base/protocol/report.h"
#include "ingest/agent/loop/agent_loop.h"
#include "ingest/agent/loop/step.h"

namespace mailcell::ingest::agent::loop {

// The built-in result, amended by the model's last step. An error's text tells the model what to
// mend.
Result<TriageResult> Conclude(const Assignment& assignment, const Consultation& consultation,
                              const Finish& finish);

// Data as a model reads it.
// An attachment or a fetched page, at any depth.
struct NamedAttachment {
  std::string name;  // Such as "receipts.zip/a.pdf", or a URL. No two are alike.
  const Attachment* file = nullptr;
};
// They point into `report`.
std::vector<NamedAttachment> DocumentsOf(const Report& report);

// Up to `max_bytes` of `text`, ending before a number rather than within it: the host cannot know
// half of a card's number for one, and would not mask it.
std::string_view StartOf(std::string_view text, std::size_t max_bytes);
// At most about `max_bytes` of `text`, with a mark if it was cut.
std::string Shortened(std::string_view text, std::size_t max_bytes);
// `text` between tags that it cannot close, as valid UTF-8 without invisible characters.
std::string Fenced(std::string_view tag, std::string_view text);

std::string Describe(const Rows& rows);
std::string Describe(const std::vector<Passage>& passages);
// Keeps the newest mails if not all fit.
std::string Describe(const std::vector<ThreadEntry>& thread, std::size_t max_bytes);

// A folder that the shell may write to, with mail.eml, the body as mail.txt, the attached files
// and archive members in files/, and the text of each of those and of fetched pages in text/.
Result<TemporaryDirectory> MakeWorkFolder(const Assignment& assignment);

}  // namespace mailcell::ingest::agent::loop
