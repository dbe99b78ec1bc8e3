// A report with its previews, as it leaves a cell or a cell's confined parser: a line of JSON, and
// for each preview a line "width height page where" followed by its pixels.
#pragma once

#include <string>
#include <string_view>

#include "base/protocol/report.h"
#include "base/result.h"

namespace mailcell::inline protocol {

std::string EncodeReport(const Report& report);
// Trusts nothing: the pixels must be exactly as many as their bounded size says.
Result<Report> DecodeReport(std::string_view bytes);

}  // namespace mailcell::inline protocol
