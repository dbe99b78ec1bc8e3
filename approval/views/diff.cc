#include "approval/views/diff.h"

#include <algorithm>
#include <cstdint>
#include <span>

#include "base/text.h"

namespace mailcell::approval::views {
namespace {

using Lines = std::span<const std::string_view>;

// Keeps the table within 8 MB, and every count in it within 16 bits.
constexpr std::size_t kMaxTableCells = 4 << 20;

std::vector<std::string_view> LinesOf(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) lines.push_back(TakeLine(text));
  return lines;
}

void Append(std::vector<DiffLine>& diff, char mark, Lines lines) {
  for (const std::string_view line : lines) diff.push_back({mark, std::string(line)});
}

// Follows the longest common subsequence.
void AppendChanges(std::vector<DiffLine>& diff, Lines before, Lines after) {
  std::size_t i = 0;
  std::size_t j = 0;
  const std::size_t width = after.size() + 1;
  if ((before.size() + 1) * width <= kMaxTableCells) {
    std::vector<std::uint16_t> table((before.size() + 1) * width);
    const auto common = [&](std::size_t row, std::size_t column) -> std::uint16_t& {
      return table[row * width + column];
    };
    for (std::size_t row = before.size(); row-- > 0;) {
      for (std::size_t column = after.size(); column-- > 0;) {
        common(row, column) = before[row] == after[column]
                                  ? static_cast<std::uint16_t>(common(row + 1, column + 1) + 1)
                                  : std::max(common(row + 1, column), common(row, column + 1));
      }
    }
    while (i < before.size() && j < after.size()) {
      if (before[i] == after[j]) {
        Append(diff, ' ', before.subspan(i++, 1));
        ++j;
      } else if (common(i + 1, j) >= common(i, j + 1)) {
        Append(diff, '-', before.subspan(i++, 1));
      } else {
        Append(diff, '+', after.subspan(j++, 1));
      }
    }
  }
  Append(diff, '-', before.subspan(i));
  Append(diff, '+', after.subspan(j));
}

}  // namespace

std::vector<DiffLine> DiffLines(std::string_view before, std::string_view after) {
  const std::vector<std::string_view> old_lines = LinesOf(before);
  const std::vector<std::string_view> new_lines = LinesOf(after);
  const std::size_t most = std::min(old_lines.size(), new_lines.size());
  std::size_t head = 0;
  while (head < most && old_lines[head] == new_lines[head]) ++head;
  std::size_t tail = 0;
  while (head + tail < most &&
         old_lines[old_lines.size() - 1 - tail] == new_lines[new_lines.size() - 1 - tail]) {
    ++tail;
  }
  std::vector<DiffLine> diff;
  Append(diff, ' ', Lines(old_lines).first(head));
  AppendChanges(diff, Lines(old_lines).subspan(head, old_lines.size() - head - tail),
                Lines(new_lines).subspan(head, new_lines.size() - head - tail));
  Append(diff, ' ', Lines(old_lines).last(tail));
  return diff;
}

}  // namespace mailcell::approval::views
