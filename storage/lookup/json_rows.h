#pragma once

#include <string_view>

#include "base/protocol/evidence.h"
#include "base/result.h"
#include "storage/lookup/settings.h"

namespace mailcell::storage::lookup {

// A list of objects gives a row for each, an object one row, and null none. The members of an
// inner object become columns like "address_city", and an inner list stays JSON.
Result<Rows> RowsFromJson(std::string_view text, const JsonSelection& selection,
                          const LookupLimits& limits);

}  // namespace mailcell::storage::lookup
