#include "sandbox/protocol/job.h"

#include "base/record_json.h"
#include "base/text.h"

namespace mailcell {

// A line with the time, a line with the limits, and then the name, which may hold any byte.
std::string EncodeJob(const DetonationJob& job) {
  return fmt::format("{}\n{}\n{}", job.now.time_since_epoch().count(), EncodeRecord(job.limits),
                     job.document_name);
}

Result<DetonationJob> DecodeJob(std::string_view payload) {
  const std::optional<std::int64_t> now = ParseInteger(TakeLine(payload));
  if (!now) return Fail(Code::kMalformed, "the job holds no time");
  ASSIGN_OR_RETURN(const Limits limits, DecodeRecord<Limits>(TakeLine(payload)));
  return DetonationJob{Timestamp(Duration(*now)), limits, std::string(payload)};
}

}  // namespace mailcell
