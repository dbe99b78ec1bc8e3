// The JSON form of calls and evidence. Read trusts nothing, and leaves a fault with its reader.
#pragma once

#include "base/json.h"
#include "base/protocol/evidence.h"

namespace mailcell::inline protocol {

Json ToJson(const Signature& signature);
Json ToJson(const Call& call);
Json ToJson(const Rows& rows);
Json ToJson(const Passage& passage);
Json ToJson(const ThreadEntry& entry);
Json ToJson(const LookupRecord& record);
Json ToJson(const Evidence& evidence);

void Read(JsonReader json, Signature& signature);
void Read(JsonReader json, Call& call);
void Read(JsonReader json, Rows& rows);
void Read(JsonReader json, Passage& passage);
void Read(JsonReader json, ThreadEntry& entry);
void Read(JsonReader json, LookupRecord& record);
void Read(JsonReader json, Evidence& evidence);

}  // namespace mailcell::inline protocol
