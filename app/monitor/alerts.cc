#include "app/monitor/alerts.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "approval/dispatch/webhook.h"
#include "base/crypto.h"
#include "base/json.h"
#include "base/log.h"
#include "base/mapped.h"
#include "base/process.h"
#include "storage/queue/presence.h"

namespace mailcell::app::monitor {
namespace {

constexpr Duration kChannelPatience = std::chrono::seconds(15);
constexpr double kNearlyFull = 0.9;
// Longer than most servers wait before they try again, so that one fault is one alert.
constexpr Duration kTroubleRemembered = std::chrono::minutes(30);

bool Runs(const HealthSnapshot& health, const std::string& role) {
  return std::ranges::count(health.roles, role, &storage::RolePresence::role) > 0;
}

// Without the store's word on why, which may quote a mail.
Alert Stalled(const HealthSnapshot& health, const std::string& role,
              const storage::Waiting& waiting, std::string_view what, std::string_view state) {
  return {role + "_stalled",
          fmt::format(
              "{} is stalled or behind: {} waiting, the oldest for {}. {}", what, waiting.count,
              FormatAge(waiting.oldest),
              Runs(health, role)
                  ? fmt::format("See `mailcell queue --state {}`.", state)
                  : fmt::format("The {} role is not running; see `mailcell doctor` and the log.",
                                role))};
}

std::optional<Alert> NotStored(const HealthSnapshot& health) {
  std::vector<std::string> counts;
  bool passed = false;
  for (storage::RolePresence one : health.roles) {
    if (Now() - Timestamp(Duration(one.figures["unstored_at"])) > kTroubleRemembered) continue;
    passed = passed || one.figures["passed"] > 0;
    counts.push_back(fmt::format("{} deferred and {} let pass since it started on {}",
                                 one.figures["deferred"], one.figures["passed"], one.host));
  }
  if (counts.empty()) return std::nullopt;
  return Alert{
      "mail_not_stored",
      fmt::format("The milter could not store some mail: {}. Its log says why.{}",
                  Join(counts, "; "), passed ? " Catch up with `mailcell import --since`." : ""),
      passed ? 2 : 1};
}

// The other hosts may carry on, so that nothing else would show it.
Alert Lost(const std::vector<storage::RolePresence>& roles) {
  const auto names = Mapped(roles, [&](const storage::RolePresence& one) {
    return fmt::format("{} on {}", one.role, one.host);
  });
  return {"role_lost",
          fmt::format("Silent, though nobody stopped it: {}. See `mailcell status`.",
                      Join(names, ", ")),
          std::ssize(roles)};
}

std::string AlertTitle(const Alert& alert) {
  return fmt::format("mailcell on {}: {}{}", storage::HostName(), ReplaceAll(alert.code, "_", " "),
                     alert.over ? " is over" : "");
}

std::string AlertJson(const Alert& alert) {
  return DumpJson({{"type", "alert"},
                   {"alert", alert.code},
                   {"state", alert.over ? "resolved" : "firing"},
                   {"host", storage::HostName()},
                   {"text", AlertTitle(alert) + ". " + alert.text}});
}

Status StatusOf(const host::SendResult& result) {
  return result.outcome == host::SendOutcome::kSent ? Status()
                                                    : Error{Code::kFailed, result.detail};
}

Status RunAlertCommand(const std::vector<std::string>& argv, const Alert& alert) {
  ASSIGN_OR_RETURN(const Output output, RunCommand({.argv = argv, .own_process_group = true},
                                                   AlertJson(alert) + '\n', kChannelPatience));
  if (output.exit.succeeded()) return {};
  return Fail(Code::kFailed, "{} {}", argv.front(), output.exit.Describe());
}

}  // namespace

std::vector<Alert> AlertsFor(const Result<HealthSnapshot>& health, const Config& config) {
  if (!health.ok()) return {{"storage_fault", health.error().message}};
  const AlertSettings& settings = config.monitor.alerts;
  const storage::SpoolLimits& spool = config.milter.spool;
  const char* fate =
      config.milter.when_down == milter::WhenDown::kAccept ? "passes untriaged" : "is deferred";
  std::vector<Alert> alerts;
  if (health->triage.oldest > settings.stalled_after)
    alerts.push_back(Stalled(*health, "triage", health->triage, "Triage", "spooled"));
  if (health->outbox.oldest > settings.stalled_after)
    alerts.push_back(Stalled(*health, "dispatch", health->outbox, "What was approved", "approved"));
  if (!health->effects_held_by.empty()) {
    alerts.push_back(
        {"queue_set_back",
         fmt::format("The queue has gone back in time, as by a restore. No reply is sent "
                     "and no action runs until you run `mailcell storage restored` on {}.",
                     health->effects_held_by)});
  }
  if (health->unknown > 0) {
    alerts.push_back({"unknown_outcomes",
                      fmt::format("Replies or actions that may or may not have happened: {}. See "
                                  "`mailcell queue --state failed`.",
                                  health->unknown),
                      health->unknown});
  }
  if (std::optional<Alert> unstored = NotStored(*health)) alerts.push_back(*std::move(unstored));
  if (config.storage.shared() && !health->lost_roles.empty())
    alerts.push_back(Lost(health->lost_roles));
  if (health->free_bytes &&
      *health->free_bytes < std::max(settings.low_disk_bytes, spool.min_free_bytes)) {
    alerts.push_back(
        {"low_disk",
         fmt::format(
             "{} has {} free. Below {}, mail {}. Free some, or see `mailcell purge --help`.",
             config.storage.state_dir, FormatSize(*health->free_bytes),
             FormatSize(spool.min_free_bytes), fate)});
  }
  if (static_cast<double>(health->spool_messages) >=
          kNearlyFull * static_cast<double>(spool.messages) ||
      static_cast<double>(health->spool_bytes) >= kNearlyFull * static_cast<double>(spool.bytes)) {
    alerts.push_back(
        {"spool_full", fmt::format("The spool holds {} messages and {}. Past {} or {}, mail {}.",
                                   health->spool_messages,
                                   FormatSize(static_cast<std::uint64_t>(health->spool_bytes)),
                                   spool.messages, FormatSize(spool.bytes), fate)});
  }
  return alerts;
}

Status Alarm::Update(const std::vector<Alert>& alerts, bool complete, Deadline now) {
  for (const Alert& alert : alerts) {
    const auto told = told_.find(alert.code);
    if (told != told_.end() && alert.cases <= told->second.cases &&
        now < told->second.at + repeat_) {
      told->second.cases = alert.cases;
      continue;
    }
    RETURN_IF_ERROR(channel_(alert));
    told_[alert.code] = {now, alert.cases};
  }
  for (auto told = told_.begin(); complete && told != told_.end();) {
    if (std::ranges::count(alerts, told->first, &Alert::code) > 0) {
      ++told;
      continue;
    }
    RETURN_IF_ERROR(
        channel_({.code = told->first, .text = "Nothing more needs doing.", .over = true}));
    told = told_.erase(told);
  }
  return {};
}

std::map<std::string, Alarm::Channel> AlertChannels(const Config& config) {
  const AlertSettings& settings = config.monitor.alerts;
  std::map<std::string, Alarm::Channel> channels;
  channels["log"] = [](const Alert& alert) {
    Log(alert.over ? "alert-over" : "alert",
        {{"alert", alert.code}, {"text", alert.over ? "" : alert.text}});
    return Status();
  };
  if (!settings.to.empty()) {
    channels["mail"] = [&settings, &reply = config.reply](const Alert& alert) -> Status {
      ASSIGN_OR_RETURN(const dispatch::OutgoingMail mail,
                       dispatch::ComposeNotice(settings.from, settings.to, AlertTitle(alert),
                                               alert.text + '\n', Now()));
      return StatusOf(dispatch::SendMail(reply, mail));
    };
  }
  if (!settings.webhook.url.empty()) {
    channels["webhook"] = [&settings](const Alert& alert) {
      return StatusOf(dispatch::PostWebhook(settings.webhook, "alert_" + NewId(), AlertJson(alert),
                                            kChannelPatience));
    };
  }
  if (!settings.command.empty()) {
    channels["command"] = [&settings](const Alert& alert) {
      return RunAlertCommand(settings.command, alert);
    };
  }
  return channels;
}

}  // namespace mailcell::app::monitor
