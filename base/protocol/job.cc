#include "base/protocol/job.h"

#include "base/protocol/record_json.h"
#include "base/text.h"

namespace mailcell::inline protocol {

// A line with the time and, if any link is allowed, the policy; a line with the limits; and then
// the name, which may hold any byte.
std::string EncodeJob(const DetonationJob& job) {
  return fmt::format("{}{}\n{}\n{}", job.now.time_since_epoch().count(),
                     job.links.allow.empty() ? "" : ' ' + EncodeLinkPolicy(job.links),
                     EncodeRecord(job.limits), job.document_name);
}

Result<DetonationJob> DecodeJob(std::string_view payload) {
  const std::string_view first = TakeLine(payload);
  const std::size_t space = first.find(' ');
  const std::optional<std::int64_t> now = ParseInteger(first.substr(0, space));
  if (!now) return Fail(Code::kMalformed, "the job holds no time");
  ASSIGN_OR_RETURN(const Limits limits, DecodeRecord<Limits>(TakeLine(payload)));
  DetonationJob job{Timestamp(Duration(*now)), limits, std::string(payload)};
  if (space != std::string_view::npos) {
    ASSIGN_OR_RETURN(job.links, DecodeLinkPolicy(first.substr(space)));
  }
  return job;
}

}  // namespace mailcell::inline protocol
