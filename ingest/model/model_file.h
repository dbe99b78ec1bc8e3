// The stored form of a model: a mark, a version, the members of Model as little-endian counted
// arrays, and a SHA-256 of all that.
#pragma once

#include <string>
#include <string_view>

#include "base/result.h"
#include "ingest/model/model.h"

namespace mailcell {

std::string EncodeModel(const Model& model);
// Returns kMalformed for another kind of file, another version, or a damaged model.
Result<Model> DecodeModel(std::string_view bytes);

}  // namespace mailcell
