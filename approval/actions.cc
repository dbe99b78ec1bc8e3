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
  return DumpJson({{"action", proposal.action->name},
                   {"args", ToJson(*proposal.action)["args"]},
                   {"requester", proposal.to},
                   {"idempotency_key", proposal.id},
                   {"message", delivery.message.id},
                   {"mailbox", delivery.message.mailbox},
                   {"approved_by", proposal.approved_by}}) +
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

}  // namespace

SendResult RunAction(const std::vector<ActionSettings>& declared, const Delivery& delivery) {
  const Call& call = *delivery.proposal.action;
  const auto action = std::ranges::find(
      declared, call.name, [](const ActionSettings& one) { return one.signature.name; });
  if (action == declared.end())
    return {SendOutcome::kRefused, call.name + " is no longer declared"};
  if (const Result<Call> checked = CheckCall({action->signature}, call); !checked.ok()) {
    return {SendOutcome::kRefused, checked.error().message};
  }
  return RunExecutor(*action, PayloadOf(delivery));
}

}  // namespace mailcell
