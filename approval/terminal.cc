#include "approval/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>
#include <utf8proc.h>

#include <algorithm>
#include <utility>

#include "base/escape.h"
#include "base/text.h"
#include "base/utf8.h"

namespace mailcell {
namespace {

constexpr std::size_t kGap = 2;
constexpr std::size_t kNarrowest = 20;

std::size_t TakeWidth(std::string_view& text) {
  return static_cast<std::size_t>(
      utf8proc_charwidth(static_cast<utf8proc_int32_t>(TakeCodePoint(text))));
}

std::size_t WidthOf(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) width += TakeWidth(text);
  return width;
}

// The longest start of `text` that is at most `width` wide.
std::string_view Fitting(std::string_view text, std::size_t width) {
  std::size_t used = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t taken = text.size() - rest.size();
    used += TakeWidth(rest);
    if (used > width) return text.substr(0, taken);
  }
  return text;
}

std::string Shortened(const std::string& text, std::size_t width) {
  if (width == 0 || WidthOf(text) <= width) return text;
  return std::string(Fitting(text, width - 1)) + "…";
}

}  // namespace

std::size_t TerminalColumns() {
  winsize size{};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

std::string Indented(std::string_view text, std::string_view margin, std::size_t columns) {
  const std::size_t margin_width = WidthOf(margin);
  const std::size_t room = columns == 0
                               ? std::string::npos
                               : std::max(columns, margin_width + kNarrowest) - margin_width;
  const std::string safe = ReplaceAll(ForTerminal(text), "\t", "    ");
  std::string out;
  for (std::string_view rest = safe; !rest.empty();) {
    std::string_view line = TakeLine(rest);
    do {
      std::string_view piece = Fitting(line, room);
      const std::size_t space = piece.rfind(' ');
      if (piece.size() < line.size() && space != std::string_view::npos) {
        piece = piece.substr(0, space + 1);
      }
      line.remove_prefix(piece.size());
      out.append(margin).append(piece);
      out.erase(out.find_last_not_of(' ') + 1);
      out += '\n';
    } while (!line.empty());
  }
  return out;
}

Table::Table(const std::vector<Column>& columns) : columns_(columns), rows_(1) {
  for (const Column& column : columns) rows_[0].push_back(column.title);
}

void Table::AddRow(const std::vector<std::string>& cells) {
  std::vector<std::string>& row = rows_.emplace_back();
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    row.push_back(Shortened(ForTerminalLine(cells.at(i)), columns_[i].max_width));
  }
}

std::string Table::Render(std::size_t columns) const {
  std::vector<std::size_t> widths(columns_.size() - 1);
  std::size_t used = 0;
  for (std::size_t i = 0; i < widths.size(); ++i) {
    for (const auto& row : rows_) widths[i] = std::max(widths[i], WidthOf(row[i]) + kGap);
    used += widths[i];
  }
  const bool second_line = columns != 0 && used + kNarrowest > columns;
  std::string out;
  const auto add_line = [&](std::string line) {
    line.erase(line.find_last_not_of(' ') + 1);
    out += Shortened(line, columns) + '\n';
  };
  for (const auto& row : rows_) {
    std::string line;
    for (std::size_t i = 0; i < widths.size(); ++i) {
      line.append(row[i]).append(widths[i] - WidthOf(row[i]), ' ');
    }
    if (second_line) add_line(std::exchange(line, std::string(widths.front(), ' ')));
    add_line(line + row.back());
  }
  return out;
}

}  // namespace mailcell
