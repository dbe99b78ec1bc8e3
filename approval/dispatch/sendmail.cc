#include <sysexits.h>

#include <algorithm>
#include <array>

#include "approval/dispatch/transport.h"
#include "base/process.h"
#include "base/text.h"

namespace mailcell::approval::dispatch {
namespace {

// The other statuses can follow the hand-over. That includes EX_TEMPFAIL, which by Sendmail's
// manual means that the mail was queued.
constexpr std::array kRefusalsOfSendmail{EX_USAGE,  EX_DATAERR, EX_NOINPUT, EX_NOUSER,
                                         EX_NOHOST, EX_NOPERM,  EX_CONFIG};

}  // namespace

SendResult SendBySendmail(const std::string& program, const OutgoingMail& mail) {
  // -i keeps a lone dot from ending the mail. Without -t, no header can add a recipient.
  const Result<Output> output =
      RunCommand({.argv = {program, "-i", "-f", mail.from.wire(), "--", mail.to.wire()},
                  .own_process_group = true},
                 WithUnixLineEnds(mail.wire), std::chrono::minutes(10));
  if (!output.ok()) {
    return {NeverStarted(output.error()) ? SendOutcome::kTryLater : SendOutcome::kUnknown,
            output.error().message};
  }
  const Exit& exit = output->exit;
  if (exit.succeeded()) return {SendOutcome::kSent, "queued by " + program};

  std::string detail = fmt::format("{} {}", program, exit.Describe());
  if (const std::string_view said = Trim(output->err); !said.empty()) {
    detail += ": " + host::Excerpt(said);
  }
  if (std::ranges::count(kRefusalsOfSendmail, exit.status) > 0)
    return {SendOutcome::kRefused, detail};
  return {SendOutcome::kUnknown, "the reply may have gone out, though " + detail};
}

}  // namespace mailcell::approval::dispatch
