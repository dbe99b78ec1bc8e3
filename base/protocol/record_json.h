// The one JSON form of the records, used on a cell's channel, in storage and in output.
#pragma once

#include <string>
#include <string_view>

#include "base/json.h"
#include "base/protocol/evidence.h"
#include "base/protocol/findings.h"
#include "base/protocol/limits.h"
#include "base/protocol/report.h"
#include "base/protocol/triage.h"

namespace mailcell::inline protocol {

// Record is any of the types that are listed at the end of record_json.cc.
template <typename Record>
Json ToJson(const Record& record);
template <typename Record>
std::string EncodeRecord(const Record& record);

// Trusts nothing in `json`: checks every type and range, cuts overlong names, and drops members
// that it does not know.
template <typename Record>
Result<Record> DecodeRecord(std::string_view json);
// The same for a part of something larger. A fault is left with the reader.
template <typename Record>
void Read(JsonReader json, Record& record);

}  // namespace mailcell::inline protocol
