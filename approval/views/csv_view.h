// Messages as CSV (RFC 4180) for a spreadsheet, in which text stays text.
#pragma once

#include <string>
#include <string_view>

#include "approval/desk/records.h"

namespace mailcell::approval::views {

// Begins with a byte order mark, without which Excel does not take the file for UTF-8.
std::string CsvHeader();
// `message` is as Desk::Open gives it.
std::string CsvRow(const Ticket& message);
// Quoted, and after an apostrophe if a spreadsheet would run it or change it.
std::string CsvCell(std::string_view text);

}  // namespace mailcell::approval::views
