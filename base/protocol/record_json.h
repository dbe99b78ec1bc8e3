// The one JSON form of the records, used on a cell's channel, in storage and in output.
#pragma once

#include <string>
#include <string_view>

#include "base/json.h"
#include "base/protocol/evidence_json.h"
#include "base/protocol/findings.h"
#include "base/protocol/limits.h"
#include "base/protocol/report.h"
#include "base/protocol/triage.h"

namespace mailcell::inline protocol {

Json ToJson(const Report& report);
Json ToJson(const Triage& triage);
Json ToJson(const TriageResult& result);
Json ToJson(const TriageContext& context);
Json ToJson(const CellInfo& cell);
Json ToJson(const Limits& limits);
Json ToJson(const Rules& rules);

// Record is any of the types above, Call or Evidence.
template <typename Record>
std::string EncodeRecord(const Record& record);

// Trusts nothing in `json`: checks every type and range, cuts overlong names, and drops members
// that it does not know.
template <typename Record>
Result<Record> DecodeRecord(std::string_view json);

}  // namespace mailcell::inline protocol
