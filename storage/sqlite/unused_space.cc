#include "storage/sqlite/unused_space.h"

#include <fcntl.h>
#include <sqlite3.h>
#include <unistd.h>

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>

#include "base/fd.h"

namespace mailcell::storage::sqlite {
namespace {

constexpr std::size_t kFileHeaderBytes = 100;
constexpr std::size_t kFirstTrunkOffset = 32;
// Or one long sync would hold up those of the writers.
constexpr std::size_t kPagesInASync = 1000;
constexpr std::size_t kLogHeaderBytes = 32;
constexpr std::size_t kFrameHeaderBytes = 24;

// Big-endian. What lies outside `bytes` is left out.
std::uint32_t NumberAt(std::string_view bytes, std::size_t offset, std::size_t size) {
  std::uint32_t number = 0;
  for (const char byte : bytes.substr(std::min(offset, bytes.size()), size))
    number = number << 8 | static_cast<std::uint8_t>(byte);
  return number;
}

// A page of a table or an index.
class TreePage {
 public:
  TreePage(std::string_view bytes, std::uint32_t number)
      : bytes_(bytes), header_(number == 1 ? kFileHeaderBytes : 0) {}

  bool IsLeaf() const { return Field(0, 1) == 10 || Field(0, 1) == 13; }
  bool IsInterior() const { return Field(0, 1) == 2 || Field(0, 1) == 5; }

  void AddChildren(std::vector<std::uint32_t>& children) const {
    for (std::size_t cell = 0; cell < cells(); ++cell)
      children.push_back(NumberAt(bytes_, CellOffset(cell), 4));
    children.push_back(Field(8, 4));
  }

  // From and to. Nothing if the page is damaged, so that no row is lost to a wrong header.
  using Range = std::pair<std::size_t, std::size_t>;
  std::optional<std::vector<Range>> Unused() const {
    const std::size_t content = Field(5, 2) == 0 ? 65536 : Field(5, 2);
    std::vector<Range> unused{{pointers() + 2 * cells(), content}};
    // Each free block begins with the offset of the next, and its own size.
    for (std::size_t block = Field(1, 2); block != 0; block = NumberAt(bytes_, block, 2)) {
      if (block < unused.back().second || NumberAt(bytes_, block + 2, 2) < 4) return std::nullopt;
      unused.emplace_back(block + 4, block + NumberAt(bytes_, block + 2, 2));
    }
    if (!(IsLeaf() || IsInterior()) || unused.front().first > content ||
        unused.back().second > bytes_.size())
      return std::nullopt;
    for (std::size_t cell = 0; cell < cells(); ++cell) {
      const std::size_t offset = CellOffset(cell);
      const auto holds_it = [&](Range one) { return one.first <= offset && offset < one.second; };
      if (std::ranges::any_of(unused, holds_it)) return std::nullopt;
    }
    return unused;
  }

 private:
  std::uint32_t Field(std::size_t offset, std::size_t size) const {
    return NumberAt(bytes_, header_ + offset, size);
  }
  std::size_t cells() const { return Field(3, 2); }
  std::size_t pointers() const { return header_ + (IsLeaf() ? 8 : 12); }
  std::size_t CellOffset(std::size_t cell) const {
    return NumberAt(bytes_, pointers() + 2 * cell, 2);
  }

  std::string_view bytes_;
  std::size_t header_;
};

// A page's bytes do not tell what it is, since a mail can put any into an overflow page. So this
// follows the trees and the list of free pages.
class PageFile {
 public:
  PageFile(SqliteDatabase& database, std::size_t page_size, std::size_t pages)
      : file_(database.file()),
        path_(SqliteDatabase::PathIn(database.place())),
        page_(page_size, '\0'),
        uses_(pages + 1) {}

  // All leaves of a tree are equally deep, so only one of them is read.
  Status FindTree(std::uint32_t root) {
    for (std::vector<std::uint32_t> level{root}; !level.empty();) {
      RETURN_IF_ERROR(Read(level.front()));
      const bool leaves = TreePage(page_, level.front()).IsLeaf();
      for (const std::uint32_t number : std::exchange(level, {})) {
        RETURN_IF_ERROR(Note(number, Use::kTree));
        if (leaves) continue;
        RETURN_IF_ERROR(Read(number));
        const TreePage page(page_, number);
        if (!page.IsInterior()) return Damaged(number);
        page.AddChildren(level);
      }
    }
    return {};
  }

  // A trunk has the number of the next, and a counted list of free pages.
  Status FindFreePages() {
    RETURN_IF_ERROR(Read(1));
    for (std::uint32_t trunk = NumberAt(page_, kFirstTrunkOffset, 4); trunk != 0;
         trunk = NumberAt(page_, 0, 4)) {
      RETURN_IF_ERROR(Note(trunk, Use::kTrunk));
      RETURN_IF_ERROR(Read(trunk));
      for (std::size_t offset = 8; offset < EndOfTrunk(); offset += 4)
        RETURN_IF_ERROR(Note(NumberAt(page_, offset, 4), Use::kFree));
    }
    return {};
  }

  Status Zero(std::uint32_t number) {
    const Use use = uses_.at(number);
    if (use == Use::kOther) return {};
    RETURN_IF_ERROR(Read(number));
    const auto unused =
        use == Use::kTree
            ? TreePage(page_, number).Unused()
            : std::vector<TreePage::Range>{{use == Use::kTrunk ? EndOfTrunk() : 0, page_.size()}};
    if (!unused) return Damaged(number);
    const std::string before = page_;
    for (const auto& [from, to] : *unused) page_.replace(from, to - from, to - from, '\0');
    if (page_ == before) return {};
    if (file_->pMethods->xWrite(file_, page_.data(), size(), OffsetOf(number)) != SQLITE_OK)
      return SystemError("write", path_);
    return ++written_ % kPagesInASync == 0 ? Flush() : Status();
  }

  Status Flush() {
    if (file_->pMethods->xSync(file_, SQLITE_SYNC_NORMAL) == SQLITE_OK) return {};
    return SystemError("sync", path_);
  }

 private:
  enum class Use : std::uint8_t { kOther, kTree, kTrunk, kFree };

  int size() const { return static_cast<int>(page_.size()); }
  sqlite3_int64 OffsetOf(std::uint32_t number) const {
    return (sqlite3_int64{number} - 1) * size();
  }
  std::size_t EndOfTrunk() const { return 8 + std::size_t{4} * NumberAt(page_, 4, 4); }
  bool Has(std::uint32_t number) const { return number > 0 && number < uses_.size(); }
  Error Damaged(std::uint32_t number) const {
    return Fail(Code::kMalformed, "{} is damaged at page {}", path_, number);
  }

  Status Note(std::uint32_t number, Use use) {
    if (!Has(number) || std::exchange(uses_[number], use) != Use::kOther) return Damaged(number);
    return {};
  }

  Status Read(std::uint32_t number) {
    if (!Has(number)) return Damaged(number);
    const int code = file_->pMethods->xRead(file_, page_.data(), size(), OffsetOf(number));
    if (code == SQLITE_IOERR_SHORT_READ) return Damaged(number);
    return code == SQLITE_OK ? Status() : SystemError("read", path_);
  }

  sqlite3_file* file_;
  std::string path_;
  std::string page_;       // The one that was read last.
  std::vector<Use> uses_;  // By number.
  std::size_t written_ = 0;
};

}  // namespace

Status ZeroUnusedSpace(SqliteDatabase& database, const PageNumbers* only) {
  ASSIGN_OR_RETURN(std::vector<Row> sizes,
                   database.Maintain("SELECT * FROM pragma_page_size, pragma_page_count"));
  const auto pages = static_cast<std::uint32_t>(sizes.at(0).Integer("page_count"));
  PageFile file(database, static_cast<std::size_t>(sizes.at(0).Integer("page_size")), pages);
  ASSIGN_OR_RETURN(
      std::vector<Row> trees,
      database.Maintain("SELECT rootpage FROM sqlite_schema WHERE rootpage > 0 UNION SELECT 1"));
  for (Row& tree : trees)
    RETURN_IF_ERROR(file.FindTree(static_cast<std::uint32_t>(tree.Integer("rootpage"))));
  RETURN_IF_ERROR(file.FindFreePages());
  for (std::uint32_t number = 1; number <= pages; ++number) {
    if (only == nullptr || only->contains(number)) RETURN_IF_ERROR(file.Zero(number));
  }
  return file.Flush();
}

Status AddLoggedPages(const std::string& database_path, PageNumbers& pages) {
  const std::string path = database_path + "-wal";
  // SQLite keeps no lock on this file, so closing it drops none.
  ASSIGN_OR_RETURN(const Fd log, OpenFile(path, O_RDONLY));
  ASSIGN_OR_RETURN(const std::string header, ReadUpTo(log.get(), kLogHeaderBytes));
  const std::size_t frame_bytes = kFrameHeaderBytes + NumberAt(header, 8, 4);
  std::string number(4, '\0');
  for (std::size_t offset = kLogHeaderBytes;; offset += frame_bytes) {
    const ssize_t got = TEMP_FAILURE_RETRY(
        pread(log.get(), number.data(), number.size(), static_cast<off_t>(offset)));
    if (got < 0) return SystemError("read", path);
    if (got < std::ssize(number)) return {};
    pages.insert(NumberAt(number, 0, 4));
  }
}

}  // namespace mailcell::storage::sqlite
