// Keeps one sender from filling the spool, and from making the others wait.
//
// Turns are start-time fair queueing: a sender's job follows that sender's last, and a newcomer's
// follows the job at the front, however many wait behind that.

#include <algorithm>
#include <map>

#include "storage/queue/steps.h"

namespace mailcell::storage::inline queue {
namespace {

// PostgreSQL indexes no key of more than 2.7 KB, and may take six bytes for one of ours.
constexpr std::size_t kMaxHolderPartBytes = 200;

struct SpoolUse {
  std::int64_t messages = 0;
  std::int64_t bytes = 0;
};

}  // namespace

Share ShareOf(const Envelope& envelope, const Arrival& arrival, std::size_t bytes) {
  if (arrival.history) return {};
  // An archive takes its turns as one sender, and the operator chose its size.
  if (!arrival.imported_by.empty()) return {.sender = "(import)"};
  const std::string address = ToLower(envelope.sender);
  const std::string domain = '@' + address.substr(address.rfind('@') + 1, kMaxHolderPartBytes);
  const std::string untagged =
      address.substr(0, std::min(address.find_first_of("+@"), kMaxHolderPartBytes));
  return {fmt::format("<{}{}>", untagged, domain), domain, static_cast<std::int64_t>(bytes),
          arrival.client};
}

std::int64_t NextTurn(Transaction& tx, const Share& share) {
  if (share.sender.empty()) return 0;
  std::optional<Row> turns = tx.First(
      "SELECT (SELECT min(turn) FROM jobs WHERE turn > 0) AS front,"
      " (SELECT max(turn) FROM jobs WHERE sender = ?1) AS own,"
      " (SELECT max(turn) FROM jobs WHERE client = ?2 AND client <> '') AS clients,"
      " (SELECT senders FROM spool_use WHERE holder = ?3) AS neighbours",
      {share.sender, share.client, share.domain});
  if (!turns) return 0;
  // Or a flood could pass for many newcomers by making up addresses in its domain.
  const std::int64_t neighbours = turns->Integer("neighbours");
  return 1 + std::max({turns->Integer("front") + neighbours, turns->Integer("own"),
                       turns->Integer("clients")});
}

Status CheckDisk(Transaction& tx, const SpoolLimits& limits, std::size_t bytes) {
  const std::optional<std::uint64_t> free = tx.FreeBytes();
  if (limits.min_free_bytes == 0 || !free || *free >= limits.min_free_bytes + bytes) return {};
  return Fail(Code::kTooLarge, "the disk of {} has {} free, and spool.min_free is {}", tx.place(),
              FormatSize(*free), FormatSize(limits.min_free_bytes));
}

Status CheckRoom(Transaction& tx, const SpoolLimits& limits, const Share& share) {
  std::map<std::string, SpoolUse> uses;
  for (Row& row : tx.Run("SELECT * FROM spool_use WHERE holder IN ('', ?1, ?2, ?3)",
                         {share.sender, share.client, share.domain})) {
    uses[row.Text("holder")] = {row.Integer("messages"), row.Integer("bytes")};
  }
  const auto check = [&](const std::string& holder, double part,
                         std::string_view complaint) -> Status {
    const SpoolUse use = uses[holder];
    // One mail always fits, or a small share would shut its sender out for good.
    if (use.messages == 0 ||
        (static_cast<double>(use.messages + 1) <= part * static_cast<double>(limits.messages) &&
         static_cast<double>(use.bytes + share.bytes) <=
             part * static_cast<double>(limits.bytes))) {
      return {};
    }
    return Fail(Code::kTooLarge, "{}: {} messages of {} wait for triage", complaint, use.messages,
                FormatSize(static_cast<std::uint64_t>(use.bytes)));
  };
  RETURN_IF_ERROR(check("", 1, "the spool is full"));
  RETURN_IF_ERROR(
      check(share.sender, limits.sender_share, "this sender's share of the spool is full"));
  if (!share.client.empty())
    RETURN_IF_ERROR(
        check(share.client, limits.sender_share, "this client's share of the spool is full"));
  return check(share.domain, limits.domain_share,
               "the share of this sender's domain in the spool is full");
}

}  // namespace mailcell::storage::inline queue
