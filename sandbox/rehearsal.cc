#include "sandbox/rehearsal.h"

#include "base/protocol/context.h"
#include "base/protocol/job.h"
#include "base/protocol/reply_template.h"
#include "sandbox/channel.h"
#include "sandbox/samples.h"

namespace mailcell::sandbox {

Status Rehearse(vmm::Machine& machine, Deadline deadline) {
  const auto ask = [&](FrameType question, std::string_view payload, FrameType answer) -> Status {
    RETURN_IF_ERROR(SendFrame(machine, question, payload, deadline));
    RETURN_IF_ERROR(ReceiveFrame(machine, answer, deadline));
    return {};
  };
  // Only what is shipped, since the network is still open (G5).
  TriageContext shipped;
  for (const EmbeddedFile& file : ShippedTemplates())
    shipped.templates.emplace(file.name.substr(0, file.name.rfind('.')), file.text);
  RETURN_IF_ERROR(SendFrame(machine, FrameType::kJob, EncodeJob({.now = Now()}), deadline));
  static const std::string sample = SampleMail();
  RETURN_IF_ERROR(ask(FrameType::kContent, sample, FrameType::kReport));
  RETURN_IF_ERROR(ask(FrameType::kContext, EncodeContext(shipped), FrameType::kResult));
  return ask(FrameType::kForget, {}, FrameType::kAwake);
}

}  // namespace mailcell::sandbox
