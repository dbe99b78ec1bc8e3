#include "approval/views/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "base/escape.h"
#include "base/mapped.h"
#include "base/text.h"
#include "base/utf8.h"

namespace mailcell::approval::views {
namespace {

constexpr std::size_t kGap = 2;
constexpr std::size_t kNarrowest = 20;

std::optional<OutputFacts> assumed_output;

std::size_t TakeWidth(std::string_view& text) {
  return static_cast<std::size_t>(
      utf8proc_charwidth(static_cast<utf8proc_int32_t>(TakeCodePoint(text))));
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

}  // namespace

std::size_t WidthOf(std::string_view safe) {
  std::size_t width = 0;
  while (!safe.empty()) width += TakeWidth(safe);
  return width;
}

std::string Shortened(const std::string& safe, std::size_t width) {
  if (width == 0 || WidthOf(safe) <= width) return safe;
  return std::string(Fitting(safe, width - 1)) + "…";
}

void AssumeOutput(const OutputFacts& facts) { assumed_output = facts; }

bool OutputIsTerminal() {
  return assumed_output ? assumed_output->is_terminal : isatty(STDOUT_FILENO) != 0;
}

Colour TerminalColour() {
  if (assumed_output) return assumed_output->colour;
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string_view(value == nullptr ? "" : value);
  };
  const bool wanted = variable("NO_COLOR").empty() && variable("TERM") != "dumb";
  return wanted && isatty(STDOUT_FILENO) != 0 ? Colour::kOn : Colour::kOff;
}

std::string Toned(std::string_view safe, Tone tone, Colour colour) {
  if (colour == Colour::kOff || tone == Tone::kPlain) return std::string(safe);
  constexpr std::array kCodes{"0", "1", "2", "32", "1;33", "1;31", "7"};
  std::string out;
  while (!safe.empty()) {
    const bool ends = Contains(safe, "\n");
    out += fmt::format("\x1b[{}m{}\x1b[m{}", kCodes.at(static_cast<std::size_t>(tone)),
                       TakeLine(safe), ends ? "\n" : "");
  }
  return out;
}

std::size_t TerminalColumns() {
  if (assumed_output) return assumed_output->columns;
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

std::string Hanging(std::string_view label, std::string_view text, std::size_t indent,
                    std::size_t columns) {
  const std::string lines = Indented(CollapseSpace(text), std::string(indent, ' '), columns);
  return lines.empty() ? lines
                       : std::string(label) + lines.substr(std::min(indent, lines.size() - 1));
}

Table::Table(const std::vector<Column>& columns) : columns_(columns) {
  const auto titles = Mapped(columns, [&](const Column& column) { return column.title; });
  AddRow(titles, std::vector(columns.size(), Tone::kStrong));
}

void Table::AddRow(const std::vector<std::string>& cells, std::vector<Tone> tones) {
  std::vector<std::string>& row = rows_.emplace_back();
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    row.push_back(Shortened(ForTerminalLine(cells.at(i)), columns_[i].max_width));
  }
  tones.resize(columns_.size());
  tones_.push_back(std::move(tones));
}

std::string Table::Render(std::size_t columns, Colour colour) const {
  const std::size_t last = columns_.size() - 1;
  const std::size_t limit = columns == 0 ? std::string::npos : columns;
  std::vector<std::size_t> starts{0};  // Of each column, on its line.
  std::size_t folded = 0;              // The first column of the second line, if there is one.
  std::size_t previous = 0;
  for (std::size_t i = 0; i <= last; ++i) {
    std::size_t width = i == last ? kNarrowest : 0;
    for (const auto& row : rows_) width = std::max(width, i == last ? 0 : WidthOf(row[i]));
    if (i > 0) starts.push_back(starts.back() + previous + kGap);
    if (i > 0 && folded == 0 && starts[i] + width > limit) {
      folded = i;
      starts[i] = starts[1];
    }
    previous = width;
  }
  std::string out;
  for (std::size_t r = 0; r < rows_.size(); ++r) {
    std::size_t used = 0;
    for (std::size_t i = 0; i <= last; ++i) {
      if (i > 0 && i == folded) {
        out += '\n';
        used = 0;
      }
      if (rows_[r][i].empty() || starts[i] >= limit) continue;
      const std::string cell = Shortened(rows_[r][i], limit - starts[i]);
      out.append(starts[i] - used, ' ').append(Toned(cell, tones_[r][i], colour));
      used = starts[i] + WidthOf(cell);
    }
    out += '\n';
  }
  return out;
}

}  // namespace mailcell::approval::views
