// FTS5's own ways to begin a merge of all segments will not do. In SQLite 3.40 each use adds two
// levels, and the index is unreadable once it has 2,000. They also keep the notes of deletions if
// all segments are on one level and that is not the last. So we put the segments on the last level
// ourselves, in the structure record, whose format is in fts5_index.c.
#include "storage/sqlite/search_index.h"

#include <string>
#include <string_view>
#include <vector>

namespace mailcell::storage::sqlite {
namespace {

// So far from the first that new mail's segments never pile up behind the merge.
constexpr std::size_t kMergeLevel = 12;
constexpr std::size_t kCookieBytes = 4;
constexpr std::int64_t kPagesInAStep = 32;

struct IndexStructure {
  std::string cookie;
  std::uint64_t leaves_written = 0;
  std::vector<std::uint64_t> merging;  // For each level: how many segments are being merged.
  std::vector<std::string> segments;   // As they are stored, the oldest first.
};

std::uint64_t TakeVarint(std::string_view& bytes) {
  std::uint64_t value = 0;
  for (bool more = true; more && !bytes.empty(); bytes.remove_prefix(1)) {
    const auto byte = static_cast<std::uint8_t>(bytes.front());
    value = value << 7 | (byte & 0x7FU);
    more = byte >= 0x80;
  }
  return value;
}

std::string Varint(std::uint64_t value) {
  std::string bytes(1, static_cast<char>(value & 0x7F));
  while ((value >>= 7) != 0) bytes.insert(bytes.begin(), static_cast<char>(value | 0x80));
  return bytes;
}

Result<IndexStructure> ReadStructure(Transaction& tx) {
  const Error damaged = Fail(Code::kMalformed, "the search index in {} is damaged", tx.place());
  std::optional<Row> row = tx.First("SELECT block FROM search_data WHERE id = 10");
  if (!row || row->Text("block").size() < kCookieBytes) return damaged;
  std::string_view rest = row->Text("block");
  IndexStructure structure{.cookie = std::string(rest.substr(0, kCookieBytes))};
  rest.remove_prefix(kCookieBytes);
  const std::uint64_t levels = TakeVarint(rest);
  const std::uint64_t segments = TakeVarint(rest);
  structure.leaves_written = TakeVarint(rest);
  while (structure.merging.size() < levels && !rest.empty()) {
    structure.merging.push_back(TakeVarint(rest));
    auto place = structure.segments.begin();  // A later level has older segments.
    for (std::uint64_t left = TakeVarint(rest); left > 0 && !rest.empty(); --left) {
      std::string segment;  // Its id, its first page and its last.
      for (int field = 0; field < 3; ++field) segment += Varint(TakeVarint(rest));
      place = structure.segments.insert(place, std::move(segment)) + 1;
    }
  }
  if (!rest.empty() || structure.merging.size() != levels || structure.segments.size() != segments)
    return damaged;
  return structure;
}

// Has FTS5 write what it holds in memory, and forget what it has read.
void FlushIndex(Transaction& tx) {
  tx.RunScript("SAVEPOINT flush; ROLLBACK TO flush; RELEASE flush");
}

Status GatherSegments(Transaction& tx) {
  tx.Run("INSERT INTO search (search, rank) VALUES ('usermerge', 2)");
  ASSIGN_OR_RETURN(IndexStructure structure, ReadStructure(tx));
  // One alone is never merged, and may have notes. No message has the seq 0.
  while (structure.segments.size() == 1) {
    tx.RunScript(
        "INSERT INTO search (rowid, words) VALUES (0, 'x'); DELETE FROM search WHERE rowid = 0");
    FlushIndex(tx);
    ASSIGN_OR_RETURN(structure, ReadStructure(tx));
  }
  const std::string count = Varint(structure.segments.size());
  std::string record =
      structure.cookie + Varint(kMergeLevel + 1) + count + Varint(structure.leaves_written);
  record.append(2 * kMergeLevel, '\0').append(Varint(0)).append(count);
  for (const std::string& segment : structure.segments) record += segment;
  tx.Run("UPDATE search_data SET block = ?1 WHERE id = 10", {Blob{record}});
  FlushIndex(tx);
  return {};
}

}  // namespace

Status MergeSearchIndex(Database& database) {
  const auto merge = [](Transaction& tx, std::size_t step) -> Result<bool> {
    if (step == 0) RETURN_IF_ERROR(GatherSegments(tx));
    tx.Run("INSERT INTO search (search, rank) VALUES ('merge', ?1)", {kPagesInAStep});
    ASSIGN_OR_RETURN(const IndexStructure structure, ReadStructure(tx));
    return structure.merging.size() > kMergeLevel && structure.merging[kMergeLevel] > 0;
  };
  RETURN_IF_ERROR(database.WriteInSteps(merge));
  return {};
}

}  // namespace mailcell::storage::sqlite
