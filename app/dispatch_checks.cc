#include "app/dispatch_checks.h"

#include <algorithm>

#include "approval/webhook.h"
#include "base/files.h"
#include "base/process.h"
#include "storage/lookup/lookup.h"

namespace mailcell {
namespace {

Status ProbeWebhook(const WebhookSettings& webhook) {
  if (!webhook.secret_file.empty()) RETURN_IF_ERROR(ReadWebhookKey(webhook.secret_file));
  if (!webhook.ca_file.empty()) RETURN_IF_ERROR(ReadFile(webhook.ca_file));
  return {};
}

Status ProbeAction(const ActionSettings& action) {
  if (const auto* webhook = std::get_if<WebhookSettings>(&action.executor))
    RETURN_IF_ERROR(ProbeWebhook(*webhook));
  const auto* command = std::get_if<CommandSettings>(&action.executor);
  if (command != nullptr && !FindProgram(command->argv.front()))
    return Fail(Code::kNotFound, "cannot run {}", command->argv.front());
  int number = 0;
  for (const ActionCheck& check : action.rules.checks) {
    ++number;
    const Result<std::string> probed = ProbeLookup(check.lookup);
    if (!probed.ok()) return probed.error().In(fmt::format("check {}", number));
  }
  return {};
}

DispatchCheck Outcome(const char* name, const std::string& subject, const Status& status,
                      const std::string& if_sound) {
  if (!status.ok()) return {name, status.error().In(subject)};
  return {name, fmt::format("{}: {}", subject, if_sound)};
}

}  // namespace

std::vector<DispatchCheck> CheckDispatch(const Config& config) {
  std::vector<DispatchCheck> checks;
  std::vector<std::string> need_verified;
  for (const ActionSettings& action : config.reply.actions) {
    const ActionRules& rules = action.rules;
    checks.push_back(
        Outcome("action", rules.signature.name, ProbeAction(action),
                fmt::format("by {}, after {} {}", rules.destination, rules.checks.size(),
                            rules.checks.size() == 1 ? "check" : "checks")));
    if (rules.needs_verified_sender) need_verified.push_back(rules.signature.name);
  }
  const auto trusts_nobody = [](const Mailbox& mailbox) {
    return mailbox.trusted_services.empty();
  };
  if (!need_verified.empty() && std::ranges::all_of(config.milter.mailboxes, trusts_nobody)) {
    checks.push_back({"action",
                      fmt::format("[authentication] trust is empty, so no sender is verified, and "
                                  "every approval of {} needs --override",
                                  Join(need_verified, " or ")),
                      true});
  }
  for (const auto& [mailbox, imap] : config.reply.imap) {
    checks.push_back(Outcome("imap", mailbox, ProbeImap(imap),
                             imap.server.url + " takes the login and has the folders"));
  }
  if (const auto& digest = config.reply.digest) {
    checks.push_back(
        Outcome("digest", digest->to.empty() ? DescribeWebhook(digest->webhook) : digest->to,
                ProbeWebhook(digest->webhook),
                fmt::format("every {} while work waits", FormatDuration(digest->every))));
  }
  return checks;
}

}  // namespace mailcell
