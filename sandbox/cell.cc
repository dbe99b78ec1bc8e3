#include "sandbox/cell.h"

#include "base/escape.h"
#include "base/record_json.h"
#include "base/report_codec.h"
#include "base/text.h"
#include "sandbox/channel.h"

namespace mailcell {
namespace {

constexpr Duration kMonitorPatience = std::chrono::seconds(10);

Error Explain(const Error& error, Duration allowed) {
  if (error.code != Code::kTimeout) return error;
  return Fail(Code::kTimeout, "the cell did not finish within its deadline of {}",
              FormatDuration(allowed));
}

}  // namespace

template <typename Record>
Result<Record> SealedCell::Ask(FrameType question, std::string_view payload, FrameType answer,
                               Result<Record> (*decode)(std::string_view)) {
  const Status sent = SendFrame(vm_->machine(), question, payload, deadline_);
  const Result<std::string> json =
      sent.ok() ? ReceiveFrame(vm_->machine(), answer, deadline_) : sent.error();
  info_.run_ms = running_.ElapsedMs();
  if (!json.ok()) return Explain(json.error(), allowed_);
  Result<Record> record = decode(*json);
  if (!record.ok()) return record.error().In(fmt::format("the cell's {} is refused", Name(answer)));
  return record;
}

Result<Report> SealedCell::Match(const Rules& rules) {
  return Ask(FrameType::kRules, EncodeRecord(rules), FrameType::kMatches, DecodeRecord<Report>);
}

Result<TriageResult> SealedCell::Triage(const TriageContext& context) {
  Result<TriageResult> result = Ask(FrameType::kContext, EncodeRecord(context), FrameType::kResult,
                                    DecodeRecord<TriageResult>);
  vm_->machine().Kill();
  if (result.ok()) {
    // Whether a message gets a draft is the host's decision, whatever the cell returns.
    const std::string draft = WithoutControls(result->draft);
    result->draft = context.wants_draft && !Trim(draft).empty() ? draft : std::string();
  }
  return result;
}

Status OpenCell::Pause() { return cell_.vm_->Pause(DeadlineAfter(kMonitorPatience)); }
Status OpenCell::Resume() { return cell_.vm_->Resume(DeadlineAfter(kMonitorPatience)); }

Result<Report> OpenCell::Detonate(const DetonationJob& job, std::string_view content,
                                  Duration allowed) {
  if (std::exchange(used_, true)) return Fail(Code::kConflict, "a cell serves only one message");
  if (content.size() > job.limits.message_bytes) {
    return Fail(Code::kTooLarge, "the message has {}, and limits.message_size is {}",
                FormatSize(content.size()), FormatSize(job.limits.message_bytes));
  }
  cell_.allowed_ = allowed;
  cell_.deadline_ = DeadlineAfter(allowed);
  cell_.running_ = Stopwatch();
  const Status sent =
      SendFrame(cell_.vm_->machine(), FrameType::kJob, EncodeJob(job), cell_.deadline_);
  if (!sent.ok()) return Explain(sent.error(), allowed);
  return cell_.Ask(FrameType::kContent, content, FrameType::kReport, DecodeReport);
}

SealedCell OpenCell::Seal() && {
  cell_.vm_->machine().CloseNetwork();
  return std::move(cell_);
}

}  // namespace mailcell
