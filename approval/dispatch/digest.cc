#include "approval/dispatch/digest.h"

#include <nlohmann/json.hpp>

#include "approval/dispatch/webhook.h"
#include "base/json.h"
#include "base/log.h"

namespace mailcell::approval::dispatch {
namespace {

constexpr const char* kCursor = "digest";
constexpr Duration kWebhookTime = std::chrono::seconds(15);

std::int64_t Total(const std::vector<storage::Backlog>& backlogs) {
  std::int64_t total = 0;
  for (const storage::Backlog& backlog : backlogs) total += backlog.waiting;
  return total;
}

std::string Headline(const std::vector<storage::Backlog>& backlogs) {
  const std::int64_t total = Total(backlogs);
  return fmt::format("{} {} for review", total, total == 1 ? "message waits" : "messages wait");
}

std::string TextOf(const std::vector<storage::Backlog>& backlogs) {
  std::string text = Headline(backlogs) + ".\n\n";
  for (const storage::Backlog& one : backlogs) {
    text += fmt::format("{}: {} waiting ({} urgent, {} failed), the oldest for {}\n", one.mailbox,
                        one.waiting, one.urgent, one.failed, FormatAge(one.oldest));
  }
  return text;
}

std::string JsonOf(const std::vector<storage::Backlog>& backlogs) {
  Json mailboxes = Json::array();
  for (const storage::Backlog& one : backlogs) {
    mailboxes.push_back(
        {{"mailbox", one.mailbox},
         {"waiting", one.waiting},
         {"urgent", one.urgent},
         {"failed", one.failed},
         {"oldest_seconds", std::chrono::floor<std::chrono::seconds>(one.oldest).count()}});
  }
  return DumpJson({{"type", "digest"},
                   {"text", TextOf(backlogs)},
                   {"waiting", Total(backlogs)},
                   {"mailboxes", mailboxes}});
}

}  // namespace

Status SendDigestIfDue(storage::Outbox& outbox, const DigestSettings& digest,
                       const std::function<SendResult(const OutgoingMail&)>& send_mail) {
  const Timestamp now = Now();
  ASSIGN_OR_RETURN(const std::string last, outbox.Cursor(kCursor));
  const Timestamp last_at(Duration(ParseInteger(last).value_or(0)));
  // In either direction, so that a clock which was once far ahead does not silence it.
  if (std::chrono::abs(now - last_at) < digest.every) return {};
  ASSIGN_OR_RETURN(const std::vector<storage::Backlog> backlogs, outbox.Backlogs());
  if (backlogs.empty()) return {};

  // Marked first: after a crash, one digest too few is better than one too many.
  const std::string mark = std::to_string(now.time_since_epoch().count());
  RETURN_IF_ERROR(outbox.MoveCursor(kCursor, last, mark));
  SendResult result;
  if (digest.to.empty()) {
    result = PostWebhook(digest.webhook, "digest_" + mark, JsonOf(backlogs), kWebhookTime);
  } else {
    ASSIGN_OR_RETURN(
        const OutgoingMail mail,
        ComposeNotice(digest.from, digest.to, Headline(backlogs), TextOf(backlogs), now));
    result = send_mail(mail);
  }
  if (result.outcome == SendOutcome::kTryLater) {
    const Timestamp as_if = now + result.retry_after - digest.every;
    RETURN_IF_ERROR(
        outbox.MoveCursor(kCursor, mark, std::to_string(as_if.time_since_epoch().count())));
  }
  if (result.outcome != SendOutcome::kSent) return Error{Code::kFailed, result.detail};
  Log("digest", {{"waiting", std::to_string(Total(backlogs))}});
  return {};
}

}  // namespace mailcell::approval::dispatch
