#include <nlohmann/json.hpp>

#include "app/monitor/hosts.h"
#include "app/monitor/views.h"
#include "approval/views/terminal.h"
#include "base/json.h"

namespace mailcell {
namespace {

std::string WaitingText(const Waiting& waiting) {
  if (waiting.count == 0) return "none waiting";
  return fmt::format("{} waiting, the oldest for {}", waiting.count, FormatAge(waiting.oldest));
}

std::string Counted(const Figures& figures) {
  std::vector<std::string> parts;
  for (const auto& [name, count] : figures) {
    if (count > 0) parts.push_back(fmt::format("{} {}", count, name));
  }
  return Join(parts, ", ");
}

std::string RolesText(const Vitals& vitals) {
  std::vector<std::string> names;
  for (const RolePresence& one : vitals.roles) {
    if (std::ranges::count(names, one.role) == 0) names.push_back(one.role);
  }
  return names.empty() ? "not running" : Join(names, ", ");
}

std::string CellsText(const Vitals& vitals) {
  const auto figure = [&](const char* name) { return FigureOf(vitals, "triage", name); };
  if (figure("workers") == 0) return "none: the triage role is not running";
  return fmt::format(
      "{} of {} workers busy, {} of {} ready in the pool, {}", figure("busy"), figure("workers"),
      figure("pooled"), figure("pool"),
      AllUnderKvm(vitals) ? "under KVM" : (figure("kvm") > 0 ? "some emulated" : "emulated"));
}

std::string LatencyText(const Latency& latency) {
  if (latency.count == 0) return {};
  return fmt::format("p50 {:.2f} s, p95 {:.2f} s, p99 {:.2f} s, of {} in the last hour",
                     SecondsOf(latency.p50), SecondsOf(latency.p95), SecondsOf(latency.p99),
                     latency.count);
}

Json HostJson(const HostLoad& host) {
  const auto names = [](const std::vector<RolePresence>& roles) {
    Json list = Json::array();
    for (const RolePresence& one : roles) list.push_back(one.role);
    return list;
  };
  return {{"host", host.name},
          {"roles", names(host.roles)},
          {"lost_roles", names(host.lost_roles)},
          {"load", host.load},
          {"cores", host.cores},
          {"silent_seconds", SecondsOf(host.silent_for)}};
}

Json WaitingJson(const Waiting& waiting) {
  return {{"waiting", waiting.count}, {"oldest_seconds", SecondsOf(waiting.oldest)}};
}

}  // namespace

Result<Overview> ReadOverview(Store& store, const Config& config) {
  const Result<Vitals> vitals = store.ReadVitals();
  RETURN_IF_ERROR(vitals);
  return Overview{*vitals, config.milter.spool, AlertsFor(vitals, config)};
}

std::int64_t FigureOf(const Vitals& vitals, std::string_view role, const std::string& figure) {
  std::int64_t sum = 0;
  for (const RolePresence& one : vitals.roles) {
    if (one.role == role && one.figures.contains(figure)) sum += one.figures.at(figure);
  }
  return sum;
}

std::string StatusText(const Overview& overview, std::size_t columns) {
  constexpr std::size_t kIndent = 12;
  const Vitals& vitals = overview.vitals;
  std::string text;
  const auto line = [&](std::string_view label, const std::string& value) {
    if (!value.empty())
      text += Hanging(fmt::format("{:<{}}", label, kIndent), value, kIndent, columns);
  };
  const auto aside = [](const Figures& figures) {
    return Counted(figures).empty() ? "" : "; " + Counted(figures);
  };
  for (const Alert& alert : overview.alerts) line("ALERT", alert.text);
  line("Service", RolesText(vitals));
  for (const HostLoad& host : HostsIn(vitals)) line("Host", HostText(host));
  line("Triage", WaitingText(vitals.triage) + aside({{"old mails to file", vitals.history}}));
  line("  Problem", vitals.triage_problem);
  line("Review", WaitingText(vitals.review) + aside({{"failed", vitals.failed},
                                                     {"with an unknown outcome", vitals.unknown}}));
  line("Outbox", WaitingText(vitals.outbox));
  line("  Problem", vitals.outbox_problem);
  line("Spool",
       fmt::format("{} of {} messages, {} of {}{}", vitals.spool_messages, overview.limits.messages,
                   FormatSize(static_cast<std::uint64_t>(vitals.spool_bytes)),
                   FormatSize(overview.limits.bytes),
                   vitals.free_bytes
                       ? fmt::format("; {} free on disk", FormatSize(*vitals.free_bytes))
                       : ""));
  line("Not stored", Counted({{"deferred", FigureOf(vitals, "milter", "deferred")},
                              {"passed untriaged", FigureOf(vitals, "milter", "passed")}}));
  line("Cells", CellsText(vitals));
  line("To a draft", LatencyText(vitals.latencies.at(Stage::kDraft)));
  line("At the gate", LatencyText(vitals.latencies.at(Stage::kGate)));
  line("In a cell", LatencyText(vitals.latencies.at(Stage::kCell)));
  line("Restore", LatencyText(vitals.latencies.at(Stage::kRestore)));
  line("Verdicts", Counted(vitals.TallyOf("verdicts")));
  line("Gate", Counted(vitals.TallyOf("gate")) + aside({{"held now", vitals.held}}));
  line("Replies", Counted(vitals.TallyOf("replies")));
  line("Actions", Counted(vitals.TallyOf("actions")));
  line("Tokens", fmt::format("{} today, {} in all", vitals.tokens_today, vitals.tokens));
  return text;
}

std::string StatusJson(const Overview& overview) {
  const Vitals& vitals = overview.vitals;
  Json json{{"alerts", Json::array()}, {"roles", Json::array()}, {"hosts", Json::array()}};
  for (const Alert& alert : overview.alerts)
    json["alerts"].push_back({{"alert", alert.code}, {"text", alert.text}});
  for (const RolePresence& one : vitals.roles) {
    json["roles"].push_back(
        {{"role", one.role}, {"host", one.host}, {"pid", one.pid}, {"figures", one.figures}});
  }
  for (const HostLoad& host : HostsIn(vitals)) json["hosts"].push_back(HostJson(host));
  json["triage"] = WaitingJson(vitals.triage);
  json["triage"].update({{"history", vitals.history}, {"problem", vitals.triage_problem}});
  json["review"] = WaitingJson(vitals.review);
  json["review"].update({{"failed", vitals.failed}, {"unknown", vitals.unknown}});
  json["outbox"] = WaitingJson(vitals.outbox);
  json["outbox"]["problem"] = vitals.outbox_problem;
  json["spool"] = {{"messages", vitals.spool_messages},
                   {"max_messages", overview.limits.messages},
                   {"bytes", vitals.spool_bytes},
                   {"max_bytes", overview.limits.bytes},
                   {"free_bytes", vitals.free_bytes ? Json(*vitals.free_bytes) : Json()}};
  for (const char* name : {"workers", "busy", "pool", "pooled", "rehearsed", "pool_bytes"})
    json["cells"][name] = FigureOf(vitals, "triage", name);
  for (const auto& [stage, latency] : vitals.latencies) {
    json["latency"][std::string(Name(stage))] = {{"count", latency.count},
                                                 {"p50_ms", latency.p50.count()},
                                                 {"p95_ms", latency.p95.count()},
                                                 {"p99_ms", latency.p99.count()}};
  }
  json["verdicts"] = TallyWith(vitals, "verdicts", NamesOf(Verdict()));
  json["gate"] = TallyWith(vitals, "gate", NamesOf(GateAction()));
  json["held"] = vitals.held;
  for (const char* name : {"received", "replies", "actions"}) json[name] = vitals.TallyOf(name);
  json["tokens"] = {{"today", vitals.tokens_today}, {"total", vitals.tokens}};
  return DumpJsonForTerminal(json) + '\n';
}

}  // namespace mailcell
