#include "ingest/guest/session.h"

#include <termios.h>
#include <unistd.h>

#include "base/files.h"
#include "base/log.h"
#include "base/record_json.h"
#include "base/report_codec.h"
#include "ingest/guest/rule_pass.h"
#include "ingest/guest/system.h"
#include "ingest/mime/detonate.h"
#include "sandbox/protocol/frame.h"
#include "sandbox/protocol/layout.h"

namespace mailcell {
namespace {

struct Frame {
  FrameType type = FrameType::kWake;
  std::string payload;
};

Result<Frame> Receive() {
  ASSIGN_OR_RETURN(const std::string bytes, ReadUpTo(kGuestChannelFd, kFrameHeaderBytes));
  ASSIGN_OR_RETURN(const FrameHeader header, DecodeFrameHeader(bytes));
  // Sized once: a large message would not fit in memory twice over.
  Frame frame{header.type, std::string(header.length, '\0')};
  for (std::size_t filled = 0; filled < header.length;) {
    const ssize_t got =
        TEMP_FAILURE_RETRY(read(kGuestChannelFd, &frame.payload[filled], header.length - filled));
    if (got <= 0) return Fail(Code::kFailed, "the host closed the channel");
    filled += static_cast<std::size_t>(got);
  }
  return frame;
}

Result<std::string> Expect(FrameType type) {
  ASSIGN_OR_RETURN(Frame frame, Receive());
  if (frame.type != type) return Fail(Code::kMalformed, "expected a {} frame", Name(type));
  return std::move(frame.payload);
}

Status Send(FrameType type, std::string_view payload) {
  return WriteAll(kGuestChannelFd, EncodeFrameHeader({type, payload.size()}).append(payload));
}

// The snapshot is taken while this waits, and every restored cell carries on from there.
Result<DetonationJob> AwaitJob(GuestWork& work) {
  for (bool loaded = false;; loaded = true) {
    ASSIGN_OR_RETURN(const Frame frame, Receive());
    if (frame.type == FrameType::kJob) return DecodeJob(frame.payload);
    RETURN_IF_ERROR(ReseedKernel(frame.payload));
    if (!loaded) RETURN_IF_ERROR(work.Load());
    RETURN_IF_ERROR(Send(FrameType::kAwake, kProtocolVersion));
  }
}

Status Serve(GuestWork& work) {
  ASSIGN_OR_RETURN(const Fd channel, StartSystem());
  if (channel.get() != kGuestChannelFd) return Fail(Code::kFailed, "a descriptor has leaked");

  ASSIGN_OR_RETURN(const DetonationJob job, AwaitJob(work));
  RETURN_IF_ERROR(SetClock(job.now));
  ASSIGN_OR_RETURN(const std::string content, Expect(FrameType::kContent));
  const Report report = work.Detonate(job, content);
  RETURN_IF_ERROR(Send(FrameType::kReport, EncodeReport(report)));

  ASSIGN_OR_RETURN(Frame next, Receive());
  if (next.type == FrameType::kRules) {
    ASSIGN_OR_RETURN(const Rules rules, DecodeRecord<Rules>(next.payload));
    RETURN_IF_ERROR(Send(FrameType::kMatches, EncodeRecord(MatchRules(rules, job, content))));
    ASSIGN_OR_RETURN(next.payload, Expect(FrameType::kContext));
  }
  ASSIGN_OR_RETURN(const TriageContext context, DecodeRecord<TriageContext>(next.payload));
  RETURN_IF_ERROR(Send(FrameType::kResult, EncodeRecord(work.Triage(report, context))));
  while (true) pause();  // Until the host kills the cell.
}

}  // namespace

Status GuestWork::Load() {
  RETURN_IF_ERROR(LoadParsers());
  ASSIGN_OR_RETURN(const std::string model, ReadFile(kGuestModelPath));
  ASSIGN_OR_RETURN(agent_, BuiltinAgent::Load(model));

  // One dry run maps the pages that every message touches into the snapshot.
  const Report sample = DetonateMessage(
      "From: A Customer <customer@example.org>\r\nSubject: Order 10001\r\n\r\n"
      "Hello, my order 10001 for $12.50 has not arrived yet. Where is it?\r\n",
      Limits());
  const TriageContext context{.templates = {{"holding", "Hello {{name}}"}}};
  RETURN_IF_ERROR(DecodeRecord<Report>(EncodeRecord(sample)));
  RETURN_IF_ERROR(DecodeRecord<TriageResult>(EncodeRecord(agent_->Run(sample, context))));
  return {};
}

Report GuestWork::Detonate(const DetonationJob& job, std::string_view content) {
  return job.document_name.empty() ? DetonateMessage(content, job.limits)
                                   : DetonateDocument(job.document_name, content, job.limits);
}

TriageResult GuestWork::Triage(const Report& report, const TriageContext& context) {
  return agent_->Run(report, context);
}

int RunGuest(GuestWork& work) {
  Tell(Serve(work).error().In("guest").message);
  tcdrain(STDERR_FILENO);  // Our exit panics the kernel, which would cut the line short.
  return 1;
}

}  // namespace mailcell
