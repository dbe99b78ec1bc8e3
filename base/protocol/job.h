#pragma once

#include <string>
#include <string_view>

#include "base/protocol/limits.h"
#include "base/protocol/link_policy.h"
#include "base/result.h"
#include "base/time.h"

namespace mailcell::inline protocol {

// What the host says about the content that follows. Nothing here is private.
struct DetonationJob {
  Timestamp now;  // A restored guest's clock stands at the time of the snapshot.
  Limits limits;
  std::string document_name;  // Empty for a mail; else the content is a bare file of this name.
  LinkPolicy links;
};

std::string EncodeJob(const DetonationJob& job);
Result<DetonationJob> DecodeJob(std::string_view payload);

}  // namespace mailcell::inline protocol
