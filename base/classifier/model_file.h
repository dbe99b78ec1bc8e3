// The stored form of a model: a mark, a version, the members of Model as little-endian counted
// arrays, and a SHA-256 of all that.
#pragma once

#include <string>
#include <string_view>

#include "base/classifier/model.h"
#include "base/result.h"

namespace mailcell::classifier {

inline constexpr std::size_t kMaxModelBytes = 64 << 20;

// A cell need not hash again, under emulation, what the host has checked.
enum class Digest { kCheck, kTrust };

std::string EncodeModel(const Model& model);
// Returns kMalformed for another kind of file, another version, or a damaged model.
Result<Model> DecodeModel(std::string_view bytes, Digest digest = Digest::kCheck);
// The same, and an error names the file.
Result<Model> ReadModel(const std::string& path);
// True also for a damaged model, or one of another version.
bool LooksLikeModel(std::string_view bytes);

}  // namespace mailcell::classifier
