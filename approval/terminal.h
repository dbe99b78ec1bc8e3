// Lays out untrusted text for a terminal. All of it is escaped here, so callers pass it raw.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mailcell {

// The columns of the terminal that stdout is; 0, for no limit, if it is none.
std::size_t TerminalColumns();

// Wraps `text` and begins every line with `margin`, so that the text cannot pass itself off as
// ours, not even where the terminal would have wrapped it.
std::string Indented(std::string_view text, std::string_view margin, std::size_t columns);

class Table {
 public:
  struct Column {
    std::string title;
    std::size_t max_width = 0;  // 0 for no limit.
  };

  explicit Table(const std::vector<Column>& columns);
  void AddRow(const std::vector<std::string>& cells);
  // Rows are cut to fit `columns`, unless that is 0. If that would leave little of the last
  // column, it goes on a line of its own.
  std::string Render(std::size_t columns) const;

 private:
  std::vector<Column> columns_;
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace mailcell
