// The payload of a kContext frame: a line of JSON, and then each template as a line with the sizes
// of its name and its text, and those two. An emulated cell is slow to read long strings of JSON.
#pragma once

#include <string>
#include <string_view>

#include "base/protocol/triage.h"
#include "base/result.h"

namespace mailcell::inline protocol {

// Without the model, which has a frame of its own.
std::string EncodeContext(const TriageContext& context);
Result<TriageContext> DecodeContext(std::string_view payload);

}  // namespace mailcell::inline protocol
