// Where the operator's own data is, and what may be asked of it.
#pragma once

#include <vector>

#include "base/calls.h"

namespace mailcell {

struct LookupSettings {
  // Of the named look-ups.
  std::vector<Signature> Signatures() const { return {}; }
};

}  // namespace mailcell
