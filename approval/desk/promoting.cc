// The one way from a reply into the knowledge that cells search: through a person's hands (G9).
#include <algorithm>

#include "approval/desk/desk.h"
#include "base/escape.h"
#include "base/text.h"
#include "storage/queue/store.h"

namespace mailcell::approval::inline desk {
namespace {

constexpr std::size_t kMaxHeadingBytes = 400;
// A draft quotes it whole.
constexpr std::size_t kMaxEntryBytes = 4 << 10;

}  // namespace

Result<std::string> Desk::ReplyToPromote(const Actor& actor, const std::string& id) const {
  ASSIGN_OR_RETURN(const Ticket message, Get(actor, id));
  if (message.reply) return message.reply->body;
  // After a message is reopened, only its thread has what was sent.
  const auto sent = std::find_if(message.thread.rbegin(), message.thread.rend(),
                                 [&](const ThreadEntry& one) { return one.id == id; });
  if (sent != message.thread.rend()) return sent->text;
  if (message.headers.origin == Origin::kOwn && message.report) {
    const Report& report = *message.report;
    return TidyDraft(report.new_text.empty() ? report.text : report.new_text);
  }
  return Fail(Code::kConflict, "{} has no reply to promote", id);
}

Result<KnowledgeEntry> Desk::Promote(const Actor& actor, const std::string& id,
                                     std::string_view heading, std::string_view text) const {
  ASSIGN_OR_RETURN(const std::string reply, ReplyToPromote(actor, id));
  const std::string tidy_heading = CollapseSpace(WithoutControls(heading));
  const std::string tidy_text(Trim(WithoutControls(text)));
  if (tidy_heading.empty() || tidy_heading.size() > kMaxHeadingBytes) {
    return Fail(Code::kMalformed, "an entry needs a question or heading of 1 to {} bytes",
                kMaxHeadingBytes);
  }
  if (tidy_text.empty()) return Fail(Code::kMalformed, "the entry's text is empty");
  // Or leaving the editor would publish a letter.
  if (CollapseSpace(tidy_text) == CollapseSpace(WithoutControls(reply))) {
    return Fail(Code::kMalformed,
                "that is the reply unchanged, and any customer could get it; take out the "
                "greeting, the signature and all that is about this customer");
  }
  if (tidy_text.size() > kMaxEntryBytes)
    return Fail(Code::kTooLarge, "an entry's text may have {}", FormatSize(kMaxEntryBytes));
  return store_->queue().Promote(actor, id, tidy_heading, tidy_text);
}

Result<RemovedKnowledge> Desk::RemoveKnowledge(const Actor& actor, std::string_view prefix) const {
  const std::string start = ToLower(Trim(prefix));
  if (start.empty()) return Fail(Code::kUsage, "the id is empty");
  ASSIGN_OR_RETURN(std::vector<KnowledgeEntry> entries, Knowledge(actor, {}));
  std::erase_if(entries, [&](const KnowledgeEntry& one) { return !one.id.starts_with(start); });
  if (entries.empty()) return Fail(Code::kNotFound, "no entry's id begins with {}", prefix);
  if (entries.size() > 1) {
    return Fail(Code::kConflict, "several ids begin with {}, such as {} and {}", prefix,
                entries[0].id, entries[1].id);
  }
  ASSIGN_OR_RETURN(const std::int64_t drafts,
                   store_->queue().RemoveKnowledge(actor, entries[0].id));
  return RemovedKnowledge{std::move(entries[0]), drafts};
}

}  // namespace mailcell::approval::inline desk
