#include "storage/queue/set_back.h"

#include "base/crypto.h"
#include "storage/queue/presence.h"
#include "storage/queue/steps.h"

namespace mailcell::storage::inline queue {
namespace {

// Bookmarks.
constexpr std::string_view kSetBackTo = "set_back_to";
constexpr std::string_view kSetBackSeenBy = "set_back_seen_by";
constexpr std::string_view kRestoredAt = "restored_at";
constexpr std::string_view kRestores = "restores";

}  // namespace

void HoldEffects(Transaction& tx, Timestamp to) {
  SetBookmark(tx, kSetBackTo, std::to_string(to.time_since_epoch().count()));
  SetBookmark(tx, kSetBackSeenBy, HostName());
  AppendAudit(tx, "", "set_back", kService, {{"to", FormatTimestamp(to)}});
}

std::optional<Timestamp> EffectsHeldSince(Transaction& tx) {
  const std::optional<std::int64_t> time = ParseInteger(BookmarkOf(tx, kSetBackTo));
  return time ? std::optional(Timestamp(Duration(*time))) : std::nullopt;
}

std::string EffectsHeldBy(Transaction& tx) { return BookmarkOf(tx, kSetBackSeenBy); }

Error EffectsAreHeld() {
  return Fail(Code::kConflict,
              "the queue has gone back in time, so nothing is sent or run until `mailcell storage "
              "restored`");
}

Timestamp TimeSetBackTo(Transaction& tx) {
  std::optional<Row> last = tx.First("SELECT at FROM audit ORDER BY seq DESC LIMIT 1");
  return EffectsHeldSince(tx).value_or(Timestamp(Duration(last ? last->Integer("at") : 0)));
}

void DoubtAllSince(Transaction& tx, Timestamp taken_at) {
  tx.Lock("set back");
  const std::string when = FormatTimestamp(taken_at);
  const std::string doubt =
      fmt::format("the queue was restored to {}, and this may have happened after that", when);
  for (Row& row :
       tx.Run("SELECT id, message_id FROM proposals WHERE state IN ('approved', 'executing')")) {
    SetProposalState(tx, row.Text("id"), ProposalState::kUnknown);
    tx.Run("UPDATE proposals SET outcome = ?2 WHERE id = ?1", {row.Text("id"), doubt});
    AppendAudit(tx, row.Text("message_id"), "doubted", kService, {{"detail", doubt}});
    Settle(tx, row.Text("message_id"), doubt);
  }
  tx.Run(
      "UPDATE messages SET notice = trim(?1 || notice) WHERE open = 1 AND instr(notice, 'The queue "
      "was restored to ') = 0",
      {fmt::format("The queue was restored to {}. Check that nobody has answered this since. ",
                   when)});
  tx.RunScript("DELETE FROM sessions; DELETE FROM roles");
  tx.Run("DELETE FROM bookmarks WHERE name IN (?1, ?2)", {kSetBackTo, kSetBackSeenBy});
  SetBookmark(tx, kRestoredAt, std::to_string(tx.now()));
  SetBookmark(tx, kRestores, BookmarkOf(tx, kRestores) + NewId() + '\n');
  AppendAudit(tx, "", "restored", kService, {{"to", when}});
}

std::vector<std::string> RestoresOf(Transaction& tx) { return Lines(BookmarkOf(tx, kRestores)); }

void NoteIfFromBeforeRestore(Transaction& tx, const std::string& id, Timestamp delivered_at) {
  if (ParseInteger(BookmarkOf(tx, kRestoredAt)) > delivered_at.time_since_epoch().count()) {
    SetNotice(tx, id,
              "This came before the queue was restored. Check that nobody has answered it.");
  }
}

}  // namespace mailcell::storage::inline queue
