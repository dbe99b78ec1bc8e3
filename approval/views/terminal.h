// Lays out untrusted text for a terminal. All of it is escaped here, so callers pass it raw.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mailcell::approval::views {

// The columns of the terminal that stdout is; 0, for no limit, if it is none.
std::size_t TerminalColumns();

enum class Colour { kOff, kOn };
// On if stdout is a terminal that can show it, and NO_COLOR is not set.
Colour TerminalColour();
bool OutputIsTerminal();

struct OutputFacts {
  bool is_terminal = false;
  std::size_t columns = 0;
  Colour colour = Colour::kOff;
};
// For a process whose output goes to another's stdout: from now on those three tell of that one.
void AssumeOutput(const OutputFacts& facts);

enum class Tone { kPlain, kStrong, kFaint, kGood, kCaution, kAlarm, kBar };
// Colours each line by itself. `safe` has been escaped already.
std::string Toned(std::string_view safe, Tone tone, Colour colour);

// These two take text that has been escaped. A `width` of 0 is no limit.
std::size_t WidthOf(std::string_view safe);
std::string Shortened(const std::string& safe, std::size_t width);

// Wraps `text` and begins every line with `margin`, so that the text cannot pass itself off as
// ours, not even where the terminal would have wrapped it.
std::string Indented(std::string_view text, std::string_view margin, std::size_t columns);
// `text` as one paragraph after `label`, with its further lines `indent` columns in.
std::string Hanging(std::string_view label, std::string_view text, std::size_t indent,
                    std::size_t columns);

class Table {
 public:
  struct Column {
    std::string title;
    std::size_t max_width = 0;  // 0 for no limit.
  };

  explicit Table(const std::vector<Column>& columns);
  // `tones` are by column, and may be fewer.
  void AddRow(const std::vector<std::string>& cells, std::vector<Tone> tones = {});
  // Rows are cut to fit `columns`, unless that is 0. If that would leave little of the last
  // column, it goes on a second line, as do others that do not fit.
  std::string Render(std::size_t columns, Colour colour = Colour::kOff) const;

 private:
  std::vector<Column> columns_;
  std::vector<std::vector<std::string>> rows_;
  std::vector<std::vector<Tone>> tones_;
};

}  // namespace mailcell::approval::views
