#include "approval/actions.h"

#include <sysexits.h>

#include <algorithm>

#include <nlohmann/json.hpp>

#include "base/evidence_json.h"
#include "base/process.h"
#include "base/text.h"
#include "base/utf8.h"

namespace mailcell {
namespace {

constexpr std::size_t kMaxDetailBytes = 400;

std::string PayloadOf(const Delivery& delivery) {
  const Proposal& proposal = delivery.proposal;
  return DumpJson({{"action", proposal.name()},
                   {"args", ToJson(proposal.action->call)["args"]},
                   {"requester", proposal.to},
                   {"idempotency_key", proposal.id},
                   {"message", delivery.message.id},
                   {"mailbox", delivery.message.mailbox},
                   {"approved_by", proposal.approvers}}) +
         '\n';
}

SendResult RunExecutor(const ActionSettings& action, const std::string& payload) {
  const std::string& program = action.command.front();
  const Result<Output> output =
      RunCommand({.argv = action.command, .directory = action.directory, .own_process_group = true},
                 payload, action.timeout);
  if (!output.ok()) {
    const bool started = output.error().code == Code::kTimeout;
    return {started ? SendOutcome::kUnknown : SendOutcome::kRefused, output.error().message};
  }
  const Exit& exit = output->exit;
  const std::string said =
      RepairUtf8(Trim(exit.succeeded() ? output->out : output->err).substr(0, kMaxDetailBytes));
  if (exit.succeeded()) return {SendOutcome::kSent, said};
  const std::string detail =
      fmt::format("{} {}{}{}", program, exit.Describe(), said.empty() ? "" : ": ", said);
  if (exit.signal != 0) return {SendOutcome::kUnknown, detail};
  return {exit.status == EX_TEMPFAIL ? SendOutcome::kTryLater : SendOutcome::kRefused, detail};
}

// The declaration may have changed since a person approved.
Status CheckAgain(const ActionRules& rules, const Delivery& delivery) {
  const Proposal& approved = delivery.proposal;
  ASSIGN_OR_RETURN(const VettedAction now, VetAction({rules}, approved.action->call, approved.to,
                                                     DeadlineAfter(std::chrono::minutes(1))));
  if (now.approvals_needed > std::ssize(approved.approvers))
    return Fail(Code::kConflict, "it now needs two people");
  if (now.needs_verified_sender && !delivery.message.heading.verified &&
      approved.override_reason.empty()) {
    return Fail(Code::kConflict, "it now needs a verified sender");
  }
  if (now.destination != approved.action->destination) {
    return Fail(Code::kConflict, "it would now go to {}, which nobody approved", now.destination);
  }
  return {};
}

}  // namespace

SendResult RunAction(const std::vector<ActionSettings>& declared, const Delivery& delivery) {
  const std::string name = delivery.proposal.name();
  const auto action = std::ranges::find(
      declared, name, [](const ActionSettings& one) { return one.rules.signature.name; });
  if (action == declared.end()) return {SendOutcome::kRefused, name + " is no longer declared"};
  if (const Status sound = CheckAgain(action->rules, delivery); !sound.ok()) {
    return {sound.error().code == Code::kBusy ? SendOutcome::kTryLater : SendOutcome::kRefused,
            "not run: " + sound.error().message};
  }
  return RunExecutor(*action, PayloadOf(delivery));
}

}  // namespace mailcell
