// Keeps one sender from filling the spool, and from making the others wait.
//
// Turns are start-time fair queueing: a sender's job follows that sender's last, and a newcomer's
// follows the job at the front, however many wait behind that.

#include <sys/statvfs.h>

#include <algorithm>
#include <limits>

#include "storage/steps.h"

namespace mailcell {
namespace {

struct SpoolUse {
  std::int64_t messages = 0;
  std::int64_t bytes = 0;
  std::int64_t senders = 0;
};

SpoolUse UseOf(Transaction& tx, std::string_view holder) {
  std::optional<Row> row = tx.First("SELECT * FROM spool_use WHERE holder = ?1", {holder});
  if (!row) return {};
  return {row->Integer("messages"), row->Integer("bytes"), row->Integer("senders")};
}

std::uint64_t FreeOnDisk(const std::string& folder) {
  struct statvfs disk {};
  if (statvfs(folder.c_str(), &disk) != 0) return std::numeric_limits<std::int64_t>::max();
  return disk.f_bavail * disk.f_frsize;
}

}  // namespace

Share ShareOf(const Envelope& envelope, const Arrival& arrival, std::size_t bytes) {
  if (arrival.history) return {};
  // An archive takes its turns as one sender, and the operator chose its size.
  if (!arrival.imported_by.empty()) return {.sender = "(import)"};
  const std::string address = ToLower(envelope.sender);
  const std::string domain = '@' + address.substr(address.rfind('@') + 1);
  const std::string untagged = address.substr(0, address.find_first_of("+@"));
  return {fmt::format("<{}{}>", untagged, domain), domain, static_cast<std::int64_t>(bytes),
          arrival.client};
}

std::int64_t NextTurn(Transaction& tx, const Share& share) {
  if (share.sender.empty()) return 0;
  std::optional<Row> turns = tx.First(
      "SELECT (SELECT min(turn) FROM jobs WHERE turn > 0) AS front,"
      " (SELECT max(turn) FROM jobs WHERE sender = ?1) AS own,"
      " (SELECT max(turn) FROM jobs WHERE client = ?2 AND client <> '') AS clients",
      {share.sender, share.client});
  if (!turns) return 0;
  // Or a flood could pass for many newcomers by making up addresses in its domain.
  const std::int64_t neighbours = share.domain.empty() ? 0 : UseOf(tx, share.domain).senders;
  return 1 + std::max({turns->Integer("front") + neighbours, turns->Integer("own"),
                       turns->Integer("clients")});
}

std::uint64_t FreeBytes(Transaction& tx) {
  std::optional<Row> pages = tx.First("PRAGMA freelist_count");
  std::optional<Row> size = tx.First("PRAGMA page_size");
  const std::int64_t unused =
      pages && size ? pages->Integer("freelist_count") * size->Integer("page_size") : 0;
  return FreeOnDisk(tx.state_dir()) + static_cast<std::uint64_t>(unused);
}

Status CheckDisk(Transaction& tx, const SpoolLimits& limits, std::size_t bytes) {
  const std::uint64_t free = FreeBytes(tx);
  if (limits.min_free_bytes == 0 || free >= limits.min_free_bytes + bytes) return {};
  return Fail(Code::kTooLarge, "the disk of {} has {} free, and spool.min_free is {}",
              tx.state_dir(), FormatSize(free), FormatSize(limits.min_free_bytes));
}

Status CheckRoom(Transaction& tx, const SpoolLimits& limits, const Share& share) {
  const auto check = [&](std::string_view holder, double part,
                         std::string_view complaint) -> Status {
    const SpoolUse use = UseOf(tx, holder);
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

}  // namespace mailcell
