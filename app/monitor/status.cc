#include <nlohmann/json.hpp>

#include "app/monitor/hosts.h"
#include "app/monitor/views.h"
#include "approval/views/terminal.h"
#include "base/json.h"
#include "base/mapped.h"

namespace mailcell::app::monitor {
namespace {

std::string WaitingText(const storage::Waiting& waiting) {
  if (waiting.count == 0) return "none waiting";
  return fmt::format("{} waiting, the oldest for {}", waiting.count, FormatAge(waiting.oldest));
}

std::string Counted(const storage::Figures& figures) {
  std::vector<std::string> parts;
  for (const auto& [name, count] : figures) {
    if (count > 0) parts.push_back(fmt::format("{} {}", count, name));
  }
  return Join(parts, ", ");
}

std::string RolesText(const HealthSnapshot& health) {
  std::vector<std::string> names;
  for (const storage::RolePresence& one : health.roles) {
    if (std::ranges::count(names, one.role) == 0) names.push_back(one.role);
  }
  return names.empty() ? "not running" : Join(names, ", ");
}

std::string CellsText(const HealthSnapshot& health) {
  const auto figure = [&](const char* name) { return FigureOf(health, "triage", name); };
  if (figure("workers") == 0) return "none: the triage role is not running";
  return fmt::format(
      "{} of {} workers busy, {} of {} ready in the pool, {}", figure("busy"), figure("workers"),
      figure("pooled"), figure("pool"),
      AllUnderKvm(health) ? "under KVM" : (figure("kvm") > 0 ? "some emulated" : "emulated"));
}

std::string LatencyText(const storage::Latency& latency) {
  if (latency.count == 0) return {};
  return fmt::format("p50 {:.2f} s, p95 {:.2f} s, p99 {:.2f} s, of {} in the last hour",
                     SecondsOf(latency.p50), SecondsOf(latency.p95), SecondsOf(latency.p99),
                     latency.count);
}

Json HostJson(const HostLoad& host) {
  return {{"host", host.name},
          {"roles", Mapped(host.roles, &storage::RolePresence::role)},
          {"lost_roles", Mapped(host.lost_roles, &storage::RolePresence::role)},
          {"load", host.load},
          {"cores", host.cores},
          {"silent_seconds", SecondsOf(host.silent_for)}};
}

Json WaitingJson(const storage::Waiting& waiting) {
  return {{"waiting", waiting.count}, {"oldest_seconds", SecondsOf(waiting.oldest)}};
}

}  // namespace

Result<Overview> ReadOverview(storage::Maintenance& maintenance, const Config& config) {
  const Result<HealthSnapshot> health = maintenance.ReadHealth();
  RETURN_IF_ERROR(health);
  return Overview{*health, config.milter.spool, AlertsFor(health, config)};
}

std::int64_t FigureOf(const HealthSnapshot& health, std::string_view role,
                      const std::string& figure) {
  std::int64_t sum = 0;
  for (const storage::RolePresence& one : health.roles) {
    if (one.role == role && one.figures.contains(figure)) sum += one.figures.at(figure);
  }
  return sum;
}

std::string StatusText(const Overview& overview, std::size_t columns) {
  constexpr std::size_t kIndent = 12;
  const HealthSnapshot& health = overview.health;
  std::string text;
  const auto line = [&](std::string_view label, const std::string& value) {
    if (!value.empty())
      text += views::Hanging(fmt::format("{:<{}}", label, kIndent), value, kIndent, columns);
  };
  const auto aside = [](const storage::Figures& figures) {
    return Counted(figures).empty() ? "" : "; " + Counted(figures);
  };
  for (const Alert& alert : overview.alerts) line("ALERT", alert.text);
  line("Service", RolesText(health));
  for (const HostLoad& host : HostsIn(health)) line("Host", HostText(host));
  line("Triage", WaitingText(health.triage) + aside({{"old mails to file", health.history}}));
  line("  Problem", health.triage_problem);
  line("Review", WaitingText(health.review) + aside({{"failed", health.failed},
                                                     {"with an unknown outcome", health.unknown}}));
  line("Outbox", WaitingText(health.outbox));
  line("  Problem", health.outbox_problem);
  line("Spool",
       fmt::format("{} of {} messages, {} of {}{}", health.spool_messages, overview.limits.messages,
                   FormatSize(static_cast<std::uint64_t>(health.spool_bytes)),
                   FormatSize(overview.limits.bytes),
                   health.free_bytes
                       ? fmt::format("; {} free on disk", FormatSize(*health.free_bytes))
                       : ""));
  line("Not stored", Counted({{"deferred", FigureOf(health, "milter", "deferred")},
                              {"passed untriaged", FigureOf(health, "milter", "passed")}}));
  line("Cells", CellsText(health));
  line("To a draft", LatencyText(health.latencies.at(storage::Stage::kDraft)));
  line("At the gate", LatencyText(health.latencies.at(storage::Stage::kGate)));
  line("In a cell", LatencyText(health.latencies.at(storage::Stage::kCell)));
  line("Restore", LatencyText(health.latencies.at(storage::Stage::kRestore)));
  line("Verdicts", Counted(health.TallyOf("verdicts")));
  line("Gate", Counted(health.TallyOf("gate")) + aside({{"held now", health.held}}));
  line("Replies", Counted(health.TallyOf("replies")));
  line("Actions", Counted(health.TallyOf("actions")));
  line("Tokens", fmt::format("{} today, {} in all", health.tokens_today, health.tokens));
  return text;
}

std::string StatusJson(const Overview& overview) {
  const HealthSnapshot& health = overview.health;
  Json json{{"alerts", Json::array()}, {"roles", Json::array()}, {"hosts", Json::array()}};
  for (const Alert& alert : overview.alerts)
    json["alerts"].push_back({{"alert", alert.code}, {"text", alert.text}});
  for (const storage::RolePresence& one : health.roles) {
    json["roles"].push_back(
        {{"role", one.role}, {"host", one.host}, {"pid", one.pid}, {"figures", one.figures}});
  }
  for (const HostLoad& host : HostsIn(health)) json["hosts"].push_back(HostJson(host));
  json["triage"] = WaitingJson(health.triage);
  json["triage"].update({{"history", health.history}, {"problem", health.triage_problem}});
  json["review"] = WaitingJson(health.review);
  json["review"].update({{"failed", health.failed}, {"unknown", health.unknown}});
  json["outbox"] = WaitingJson(health.outbox);
  json["outbox"]["problem"] = health.outbox_problem;
  json["spool"] = {{"messages", health.spool_messages},
                   {"max_messages", overview.limits.messages},
                   {"bytes", health.spool_bytes},
                   {"max_bytes", overview.limits.bytes},
                   {"free_bytes", health.free_bytes ? Json(*health.free_bytes) : Json()}};
  for (const char* name : {"workers", "busy", "pool", "pooled", "rehearsed", "pool_bytes"})
    json["cells"][name] = FigureOf(health, "triage", name);
  for (const auto& [stage, latency] : health.latencies) {
    json["latency"][std::string(Name(stage))] = {{"count", latency.count},
                                                 {"p50_ms", latency.p50.count()},
                                                 {"p95_ms", latency.p95.count()},
                                                 {"p99_ms", latency.p99.count()}};
  }
  json["verdicts"] = TallyWith(health, "verdicts", NamesOf(Verdict()));
  json["gate"] = TallyWith(health, "gate", NamesOf(storage::GateAction()));
  json["held"] = health.held;
  for (const char* name : {"received", "replies", "actions"}) json[name] = health.TallyOf(name);
  json["tokens"] = {{"today", health.tokens_today}, {"total", health.tokens}};
  return DumpJsonForTerminal(json) + '\n';
}

}  // namespace mailcell::app::monitor
