#include <algorithm>

#include "app/monitor/hosts.h"
#include "app/monitor/views.h"

namespace mailcell::app::monitor {
namespace {

constexpr std::array kAlertCodes{"triage_stalled",  "dispatch_stalled", "unknown_outcomes",
                                 "queue_set_back",  "low_disk",         "spool_full",
                                 "mail_not_stored", "role_lost"};
constexpr std::array kOutcomes{"done", "deferred", "failed", "unknown"};

class Exposition {
 public:
  void Begin(std::string_view name, std::string_view type, std::string_view help) {
    name_ = name;
    text_ += fmt::format("# HELP mailcell_{0} {1}\n# TYPE mailcell_{0} {2}\n", name, help, type);
  }

  template <typename Number>
  void Sample(std::string_view suffix_and_labels, Number value) {
    text_ += fmt::format("mailcell_{}{} {}\n", name_, suffix_and_labels, value);
  }

  // The name says whether it is a counter.
  template <typename Number>
  void One(std::string_view name, std::string_view help, Number value) {
    Begin(name, TypeOf(name), help);
    Sample("", value);
  }

  template <typename Number = std::int64_t>
  void Each(std::string_view name, std::string_view help, std::string_view label,
            const std::map<std::string, Number>& values) {
    Begin(name, TypeOf(name), help);
    for (const auto& [key, value] : values) {
      const std::string escaped =
          ReplaceAll(ReplaceAll(ReplaceAll(key, "\\", "\\\\"), "\"", "\\\""), "\n", "\\n");
      Sample(fmt::format(R"({{{}="{}"}})", label, escaped), value);
    }
  }

  const std::string& text() const { return text_; }

 private:
  static const char* TypeOf(std::string_view name) {
    return name.ends_with("_total") ? "counter" : "gauge";
  }

  std::string name_;
  std::string text_;
};

void AddLatencies(Exposition& out, const HealthSnapshot& health) {
  out.Begin("latency_seconds", "summary",
            "Time taken by each stage; the quantiles are of the last hour.");
  storage::Figures counts = health.TallyOf("timed");
  storage::Figures sums = health.TallyOf("timed_ms");
  for (const auto& [stage, latency] : health.latencies) {
    const std::string name(Name(stage));
    for (const auto& [quantile, time] : {std::pair(0.5, latency.p50), std::pair(0.95, latency.p95),
                                         std::pair(0.99, latency.p99)}) {
      out.Sample(fmt::format(R"({{stage="{}",quantile="{}"}})", name, quantile),
                 latency.count == 0 ? "NaN" : fmt::format("{}", SecondsOf(time)));
    }
    out.Sample(fmt::format(R"(_sum{{stage="{}"}})", name), SecondsOf(Duration(sums[name])));
    out.Sample(fmt::format(R"(_count{{stage="{}"}})", name), counts[name]);
  }
}

}  // namespace

std::string MetricsText(const Overview& overview) {
  const HealthSnapshot& health = overview.health;
  Exposition out;
  storage::Figures roles{{"milter", 0}, {"triage", 0}, {"dispatch", 0}, {"monitor", 0}};
  for (const storage::RolePresence& one : health.roles) roles[one.role] = 1;
  out.Each("role_up", "Whether the role runs, on any host.", "role", roles);
  storage::Figures running;
  std::map<std::string, double> loads;
  for (const HostLoad& host : HostsIn(health)) {
    running[host.name] = std::ssize(host.roles);
    if (!host.roles.empty()) loads[host.name] = host.load;
  }
  out.Each("host_roles", "How many roles run on each host.", "host", running);
  out.Each("host_load", "Its load average.", "host", loads);
  storage::Figures alerts;
  for (const char* code : kAlertCodes)
    alerts[code] = std::ranges::count(overview.alerts, code, &Alert::code);
  out.Each("alert", "Whether mailcell's own alert is raised.", "alert", alerts);

  out.Each("backlog", "What waits, by queue.", "queue",
           {{"triage", health.triage.count},
            {"history", health.history},
            {"review", health.review.count},
            {"outbox", health.outbox.count}});
  out.Each<double>("oldest_age_seconds", "How long the oldest in each queue has waited.", "queue",
                   {{"triage", SecondsOf(health.triage.oldest)},
                    {"review", SecondsOf(health.review.oldest)},
                    {"outbox", SecondsOf(health.outbox.oldest)}});
  out.One("failed_messages", "Messages whose triage, reply or action has failed.", health.failed);
  out.One("unknown_outcomes", "Replies and actions that may or may not have happened.",
          health.unknown);
  out.One("held_messages", "Mail that the gate has put into the MTA's hold queue.", health.held);
  out.One("spool_messages", "Mail from the MTA that waits for triage.", health.spool_messages);
  out.One("spool_limit_messages", "The most that may.", overview.limits.messages);
  out.One("spool_bytes", "The size of that mail.", health.spool_bytes);
  out.One("spool_limit_bytes", "The most that it may have.", overview.limits.bytes);
  if (health.free_bytes)
    out.One("disk_free_bytes", "Room for the queue to grow.", *health.free_bytes);

  const auto cells = [&](const char* name) { return FigureOf(health, "triage", name); };
  out.One("workers", "Cells that may work at once, beside as many for the gate.", cells("workers"));
  out.One("workers_busy", "Cells at work.", cells("busy"));
  out.One("pool_size", "Restored cells to keep waiting.", cells("pool"));
  out.One("pool_ready", "Restored cells that wait.", cells("pooled"));
  out.One("pool_rehearsed", "Those among them that have rehearsed.", cells("rehearsed"));
  out.One("pool_bytes", "Their private memory.", cells("pool_bytes"));
  out.One("kvm", "Whether cells run under KVM, on every host.", int{AllUnderKvm(health)});
  AddLatencies(out, health);

  out.Each("received_total", "Messages that have joined the queue.", "mailbox",
           health.TallyOf("received"));
  out.Each("not_stored_total", "Mail that the milter could not take, since it started.", "fate",
           {{"deferred", FigureOf(health, "milter", "deferred")},
            {"passed", FigureOf(health, "milter", "passed")}});
  out.Each("verdicts_total", "Reports, by verdict.", "verdict",
           TallyWith(health, "verdicts", NamesOf(Verdict())));
  out.Each("gate_decisions_total", "The gate's answers to the MTA.", "action",
           TallyWith(health, "gate", NamesOf(storage::GateAction())));
  out.One("gate_deadlines_total", "Those for which no report came in time.",
          health.TallyOf("gate_deadlines")[""]);
  out.Each("replies_total", "Attempts to send a reply.", "outcome",
           TallyWith(health, "replies", kOutcomes));
  out.Each("actions_total", "Attempts to run an action.", "outcome",
           TallyWith(health, "actions", kOutcomes));
  out.One("model_tokens_today", "The language model's tokens since midnight UTC.",
          health.tokens_today);
  // No counter: it holds an estimate for each call under way, which is then corrected.
  out.One("model_tokens", "All of its tokens so far.", health.tokens);
  return out.text();
}

}  // namespace mailcell::app::monitor
