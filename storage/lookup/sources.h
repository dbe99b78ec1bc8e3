// The kinds of source behind RunLookup and ProbeLookup. Only storage/lookup/ includes this.
#pragma once

#include <string>

#include "base/protocol/evidence.h"
#include "base/result.h"
#include "storage/lookup/settings.h"

namespace mailcell::storage::lookup {

// The most that an HTTP endpoint or a command may answer, before rows are picked from it.
inline constexpr std::size_t kMaxAnswerBytes = 4 << 20;

struct LookupRequest {
  std::string requester;
  Call call;  // Checked.
  LookupLimits limits;
  Deadline deadline;

  // Of the requester or an argument.
  Result<ArgumentValue> Value(const std::string& name) const;
};

Result<Rows> Fetch(const SqliteSource& source, const LookupRequest& request);
Result<Rows> Fetch(const PostgresSource& source, const LookupRequest& request);
Result<Rows> Fetch(const HttpSource& source, const LookupRequest& request);
Result<Rows> Fetch(const CommandSource& source, const LookupRequest& request);

Result<std::string> Probe(const SqliteSource& source, Deadline deadline);
Result<std::string> Probe(const PostgresSource& source, Deadline deadline);
Result<std::string> Probe(const HttpSource& source, Deadline deadline);
Result<std::string> Probe(const CommandSource& source, Deadline deadline);

}  // namespace mailcell::storage::lookup
