#include "storage/lookup/lookup.h"

#include <algorithm>

#include "storage/lookup/placeholders.h"
#include "storage/lookup/sources.h"

namespace mailcell::storage::lookup {

Result<ArgumentValue> LookupRequest::Value(const std::string& name) const {
  if (name == kRequesterParameter) return ArgumentValue(requester);
  const auto given = call.args.find(name);
  if (given == call.args.end()) return Fail(Code::kFailed, "there is no argument {}", name);
  return given->second;
}

Result<Rows> RunLookup(const LookupDefinition& lookup, const std::string& requester,
                       const Call& call, Deadline deadline) {
  if (requester.empty()) return Fail(Code::kFailed, "there is no requester");
  LookupRequest request{.requester = requester,
                        .limits = lookup.limits,
                        .deadline = std::min(deadline, DeadlineAfter(lookup.limits.timeout))};
  ASSIGN_OR_RETURN(request.call, CheckCall({lookup.signature}, {lookup.signature.name, call.args}));
  if (const auto* http = std::get_if<HttpSource>(&lookup.source)) {
    RETURN_IF_ERROR(CheckPathArguments(http->url, request.call));
  }
  Result<Rows> rows =
      std::visit([&](const auto& source) { return Fetch(source, request); }, lookup.source);
  // A cell is told the text of kMalformed, and this text may name the operator's files.
  if (!rows.ok() && rows.error().code == Code::kMalformed) {
    return Error{Code::kFailed, rows.error().message};
  }
  return rows;
}

Result<std::string> ProbeLookup(const LookupDefinition& lookup) {
  const Deadline deadline = DeadlineAfter(lookup.limits.timeout);
  return std::visit([&](const auto& source) { return Probe(source, deadline); }, lookup.source);
}

}  // namespace mailcell::storage::lookup
