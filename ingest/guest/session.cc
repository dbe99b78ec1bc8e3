#include "ingest/guest/session.h"

#include <termios.h>
#include <unistd.h>

#include "base/files.h"
#include "base/log.h"
#include "base/record_json.h"
#include "base/report_codec.h"
#include "base/utf8.h"
#include "ingest/guest/rule_pass.h"
#include "ingest/guest/system.h"
#include "ingest/links/follow.h"
#include "ingest/mime/detonate.h"
#include "ingest/model/model_file.h"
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

Result<std::string> AskHost(const std::string& request) {
  RETURN_IF_ERROR(Send(FrameType::kRequest, request));
  return Expect(FrameType::kAnswer);
}

// The snapshot is taken while this waits, and every restored cell carries on from there.
Result<Frame> AwaitWork(GuestWork& work) {
  for (bool loaded = false;; loaded = true) {
    ASSIGN_OR_RETURN(Frame frame, Receive());
    if (frame.type != FrameType::kWake) return frame;
    RETURN_IF_ERROR(ReseedKernel(frame.payload));
    if (!loaded) RETURN_IF_ERROR(work.Load());
    RETURN_IF_ERROR(Send(FrameType::kAwake, kProtocolVersion));
  }
}

// The one message of this cell, from frame to frame.
class Session {
 public:
  explicit Session(GuestWork& work) : work_(&work) {}

  Status Handle(Frame frame) {
    switch (frame.type) {
      case FrameType::kRecall: {
        ASSIGN_OR_RETURN(ticket_.report, DecodeRecord<Report>(frame.payload));
        recalled_ = true;
        return {};
      }
      case FrameType::kJob: {
        ASSIGN_OR_RETURN(job_, DecodeJob(frame.payload));
        return SetClock(job_.now);
      }
      case FrameType::kContent:
        ticket_.content = std::move(frame.payload);
        if (recalled_) return {};
        ticket_.report = work_->Detonate(job_, ticket_.content);
        downloads_ = FollowLinks(job_, ticket_.content, ticket_.report);
        return Send(FrameType::kReport, EncodeReport(ticket_.report));
      case FrameType::kRules: {
        ASSIGN_OR_RETURN(const Rules rules, DecodeRecord<Rules>(frame.payload));
        return Send(FrameType::kMatches,
                    EncodeRecord(MatchRules(rules, job_, ticket_.content, downloads_)));
      }
      case FrameType::kModel:
        model_ = std::move(frame.payload);
        return {};
      case FrameType::kContext: {
        ASSIGN_OR_RETURN(ticket_.context, DecodeRecord<TriageContext>(frame.payload));
        ticket_.context.model = std::move(model_);
        ticket_.builtin = work_->Triage(ticket_.report, ticket_.context, broker_);
        return Send(FrameType::kResult, EncodeRecord(ticket_.builtin));
      }
      case FrameType::kConsult: {
        ASSIGN_OR_RETURN(const Consultation consultation, DecodeConsultation(frame.payload));
        const Result<TriageResult> result = work_->Consult(ticket_, consultation, broker_);
        return result.ok() ? Send(FrameType::kResult, EncodeRecord(*result))
                           : Send(FrameType::kFailure, TruncateUtf8(result.error().message, 1000));
      }
      default:
        return Fail(Code::kMalformed, "did not expect a {} frame", Name(frame.type));
    }
  }

 private:
  GuestWork* work_;
  RemoteBroker broker_{AskHost};
  DetonationJob job_;
  Ticket ticket_;
  std::vector<Download> downloads_;
  std::string model_;
  bool recalled_ = false;
};

// Ends when the host kills the cell.
Status Serve(GuestWork& work) {
  ASSIGN_OR_RETURN(const Fd channel, StartSystem());
  if (channel.get() != kGuestChannelFd) return Fail(Code::kFailed, "a descriptor has leaked");
  Session session(work);
  for (Result<Frame> frame = AwaitWork(work);; frame = Receive()) {
    RETURN_IF_ERROR(frame);
    RETURN_IF_ERROR(session.Handle(*std::move(frame)));
  }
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
  RemoteBroker absent([](const std::string&) { return Fail(Code::kFailed, "there is no host"); });
  RETURN_IF_ERROR(DecodeRecord<TriageResult>(EncodeRecord(agent_->Run(sample, context, absent))));
  return {};
}

Report GuestWork::Detonate(const DetonationJob& job, std::string_view content) {
  return job.document_name.empty() ? DetonateMessage(content, job.limits)
                                   : DetonateDocument(job.document_name, content, job.limits);
}

TriageResult GuestWork::Triage(const Report& report, const TriageContext& context, Broker& broker) {
  if (context.model.empty()) return agent_->Run(report, context, broker);
  Result<Model> own = DecodeModel(context.model, Digest::kTrust);
  if (!own.ok()) {
    return {.triage = {.category = "other",
                       .unsure = true,
                       .note = own.error().In("No draft: the mailbox's classifier").message,
                       .language = "und"}};
  }
  // Whoever sorted only real mail into folders still wants no answer to spam.
  if (!own->FindLabel("spam") && context.category.empty()) {
    TriageResult shipped = agent_->Run(
        report, {.min_confidence = context.min_confidence, .wants_draft = false}, broker);
    if (shipped.triage.spam) return shipped;
  }
  return BuiltinAgent(*std::move(own)).Run(report, context, broker);
}

Result<TriageResult> GuestWork::Consult(const Ticket& ticket, const Consultation& consultation,
                                        Broker& broker) {
  return RunAgentLoop(ticket, consultation, broker);
}

int RunGuest(GuestWork& work) {
  Tell(Serve(work).error().In("guest").message);
  tcdrain(STDERR_FILENO);  // Our exit panics the kernel, which would cut the line short.
  return 1;
}

}  // namespace mailcell
