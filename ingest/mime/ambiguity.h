#pragma once

#include <string>

#include "ingest/mime/entity.h"

namespace mailcell::ingest::mime {

// Why another mail program might find other content in `entity` than we do. Empty if there is no
// reason: a mistake that all programs forgive in the same way is none.
std::string AmbiguityOf(const Entity& entity);

}  // namespace mailcell::ingest::mime
