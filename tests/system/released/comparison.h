// Finds what a later release has lost of an earlier one's records. It may add to them.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

namespace mailcell::released {

// A row, or a line that a command has printed.
using Record = nlohmann::json;
// By the name of the table, or of the command.
using Records = std::map<std::string, std::vector<Record>>;

// Something that need not be as the release left it.
struct Change {
  std::string source;  // A table, or a command: "mailcell show", "mailcell queue", ...
  std::string field;   // A column, or a path such as "from/name". Empty for the whole record.
  // Of the release's record.
  std::function<bool(const Record&)> applies = [](const Record&) { return true; };
};
using Changes = std::vector<Change>;

// One line for each value of `before` that `after` lacks. The order of records does not count.
std::vector<std::string> Losses(const Records& before, const Records& after,
                                const Changes& allowed);

}  // namespace mailcell::released
