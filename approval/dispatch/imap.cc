#include "approval/dispatch/imap.h"

#include <algorithm>

#include "base/host/imap_session.h"
#include "storage/intake/headers.h"

namespace mailcell::approval::dispatch {
namespace {

// How far back to look in a folder that is new to us, or whose UIDs have changed.
constexpr Duration kFirstLook = std::chrono::days(30);
constexpr std::size_t kMailsBetweenCursors = 100;

// Leaves `session` logged in.
Result<bool> IsInFolder(host::ImapSession& session, const ImapSettings& imap,
                        const std::string& folder, const std::string& header_id) {
  RETURN_IF_ERROR(session.Open(imap.server));
  RETURN_IF_ERROR(session.Examine(folder));
  ASSIGN_OR_RETURN(const std::vector<std::int64_t> found, session.FindMessageId(header_id));
  return !found.empty();
}

// The last UID that was read, kept in the store as "<validity> <uid>".
class Place {
 public:
  Place(storage::Outbox& outbox, const ImapSettings& imap, const host::ImapFolder& folder)
      : outbox_(&outbox),
        name_(fmt::format("imap {} {} {}", imap.server.url, imap.server.username, imap.sent)),
        prefix_(fmt::format("{} ", folder.validity)) {}

  Result<std::optional<std::int64_t>> Load() {
    ASSIGN_OR_RETURN(stored_, outbox_->Cursor(name_));
    if (!stored_.starts_with(prefix_)) return std::optional<std::int64_t>();
    return ParseInteger(stored_.substr(prefix_.size()));
  }

  Status MoveTo(std::int64_t uid) {
    const std::string next = prefix_ + std::to_string(uid);
    if (next == stored_) return {};
    const Status moved = outbox_->MoveCursor(name_, stored_, next);
    if (moved.ok()) stored_ = next;
    // Another reader has moved it. A reply may wait for the rest of the folder, so we read on.
    return moved.ok() || moved.error().code == Code::kConflict ? Status() : moved;
  }

 private:
  storage::Outbox* outbox_;
  std::string name_;
  std::string prefix_;
  std::string stored_;
};

Status Offer(host::ImapSession& session, std::int64_t uid, const storage::intake::Intake& intake) {
  ASSIGN_OR_RETURN(const std::string header, session.FetchHeader(uid));
  ASSIGN_OR_RETURN(const bool wanted, intake.IsAnswer(header, {}));
  if (!wanted) return {};
  ASSIGN_OR_RETURN(const std::string raw, session.Fetch(uid));
  const std::string sender = storage::intake::LikelySender(mail::HeaderBlock::Parse(raw));
  RETURN_IF_ERROR(intake.Admit(raw, storage::intake::FromColleague{{.sender = sender}}));
  return {};
}

}  // namespace

Status ProbeImap(const ImapSettings& imap) {
  host::ImapSession session;
  RETURN_IF_ERROR(session.Open(imap.server));
  const bool drafts = imap.deliver == Deliver::kDrafts;
  if (drafts) RETURN_IF_ERROR(session.Examine(imap.drafts));
  if (imap.watch_sent || (imap.copy_to_sent && !drafts))
    RETURN_IF_ERROR(session.Examine(imap.sent));
  return {};
}

SendResult CopyToSent(const ImapSettings& imap, const OutgoingMail& mail,
                      const std::string& header_id) {
  host::ImapSession session;
  const Result<bool> already = IsInFolder(session, imap, imap.sent, header_id);
  if (!already.ok()) return {SendOutcome::kTryLater, already.error().message};
  if (*already) return {SendOutcome::kSent};
  SendResult result = session.Append(imap.sent, R"(\Seen)", mail.wire);
  // The next attempt looks first.
  if (result.outcome == SendOutcome::kUnknown) result.outcome = SendOutcome::kTryLater;
  return result;
}

SendResult FileInDrafts(const ImapSettings& imap, const OutgoingMail& mail,
                        const std::string& header_id) {
  SendResult filed{SendOutcome::kDrafted, fmt::format("filed in {}, and not sent", imap.drafts)};
  host::ImapSession session;
  const Result<bool> already = IsInFolder(session, imap, imap.drafts, header_id);
  if (!already.ok()) return {SendOutcome::kTryLater, already.error().message};
  if (*already) return filed;

  SendResult result = session.Append(imap.drafts, R"(\Draft \Seen)", mail.wire);
  if (result.outcome == SendOutcome::kSent) return filed;
  if (result.outcome != SendOutcome::kUnknown) return result;
  // Its absence proves nothing: the server may be slow, or a person may have sent it already.
  host::ImapSession second;
  if (const Result<bool> there = IsInFolder(second, imap, imap.drafts, header_id);
      there.ok() && *there)
    return filed;
  return {SendOutcome::kUnknown,
          fmt::format("{}, so the reply may have reached {}", result.detail, imap.drafts)};
}

Status ReadSentFolder(storage::Outbox& outbox, const ImapSettings& imap,
                      const storage::intake::Intake& intake, const std::stop_token& stop) {
  host::ImapSession session;
  RETURN_IF_ERROR(session.Open(imap.server));
  ASSIGN_OR_RETURN(const host::ImapFolder folder, session.Examine(imap.sent));
  Place place(outbox, imap, folder);
  ASSIGN_OR_RETURN(const std::optional<std::int64_t> last, place.Load());
  if (last && *last + 1 == folder.next_uid) return {};

  ASSIGN_OR_RETURN(const std::vector<std::int64_t> uids,
                   last ? session.FindAfter(*last) : session.FindSince(Now() - kFirstLook));
  std::size_t count = 0;
  for (const std::int64_t uid : uids) {
    if (stop.stop_requested()) return {};
    RETURN_IF_ERROR(Offer(session, uid, intake));
    if (++count % kMailsBetweenCursors == 0) RETURN_IF_ERROR(place.MoveTo(uid));
  }
  return place.MoveTo(std::max(folder.next_uid - 1, uids.empty() ? last.value_or(0) : uids.back()));
}

}  // namespace mailcell::approval::dispatch
