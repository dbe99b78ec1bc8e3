#include <sysexits.h>

#include "approval/dispatch/transport.h"
#include "base/process.h"
#include "base/text.h"

namespace mailcell::approval::dispatch {

SendResult SendBySendmail(const std::string& program, const OutgoingMail& mail) {
  // -i keeps a lone dot from ending the mail. Without -t, no header can add a recipient.
  const Result<Output> output =
      RunCommand({.argv = {program, "-i", "-f", mail.from.text(), "--", mail.to.text()},
                  .own_process_group = true},
                 WithUnixLineEnds(mail.wire), std::chrono::minutes(10));
  if (!output.ok()) {
    // Any other error means that it never started.
    const bool started = output.error().code == Code::kTimeout;
    return {started ? SendOutcome::kUnknown : SendOutcome::kTryLater, output.error().message};
  }
  const Exit& exit = output->exit;
  if (exit.succeeded()) return {SendOutcome::kSent, "queued by " + program};

  std::string detail = fmt::format("{} {}", program, exit.Describe());
  if (exit.signal != 0) return {SendOutcome::kUnknown, detail + ", so the reply may have gone out"};
  if (const std::string_view said = Trim(output->err); !said.empty()) {
    detail += ": " + host::Excerpt(said);
  }
  return {exit.status == EX_TEMPFAIL ? SendOutcome::kTryLater : SendOutcome::kRefused, detail};
}

}  // namespace mailcell::approval::dispatch
