// Runs one named look-up. Any thread may call.
#pragma once

#include <string>

#include "base/protocol/evidence.h"
#include "base/result.h"
#include "storage/lookup/settings.h"

namespace mailcell::storage::lookup {

// Checks the arguments of `call`, whatever its name, against the look-up's signature. Ends at
// `deadline` or the look-up's timeout. Only a fault in the arguments is kMalformed.
Result<Rows> RunLookup(const LookupDefinition& lookup, const std::string& requester,
                       const Call& call, Deadline deadline);

// Checks what can be checked without asking for anyone's data, and says what that was.
Result<std::string> ProbeLookup(const LookupDefinition& lookup);

}  // namespace mailcell::storage::lookup
