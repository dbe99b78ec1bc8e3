// How the service is doing, for `status`, the metrics and the alerts.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/time.h"

namespace mailcell::storage::inline queue {

// From spooled to drafted; the MTA's wait at the gate; restoring a cell; a cell's work.
enum class Stage { kDraft, kGate, kRestore, kCell };
constexpr auto NamesOf(Stage) { return std::array{"draft", "gate", "restore", "cell"}; }

// Of the last hour, as far as the latest few thousand measurements reach.
struct Latency {
  std::int64_t count = 0;
  Duration p50{};
  Duration p95{};
  Duration p99{};
};

using Figures = std::map<std::string, std::int64_t>;

struct RolePresence {
  std::string role;
  Figures figures;
  std::string host;
  std::int64_t pid = 0;
  Duration silent_for{};  // Only from ReadVitals.
};

struct Waiting {
  std::int64_t count = 0;
  Duration oldest{};
};

struct HealthSnapshot {
  Waiting triage;              // Without old mail that is only filed.
  std::string triage_problem;  // Why the last attempt at one of those did not work.
  std::int64_t history = 0;
  std::int64_t spool_messages = 0;  // What counts against the spool's limits.
  std::int64_t spool_bytes = 0;
  Waiting review;
  std::int64_t failed = 0;  // Among those to review.
  Waiting outbox;
  std::string outbox_problem;
  std::string effects_held_by;  // The host that has seen the queue go back in time, if one has.
  std::int64_t unknown = 0;
  std::int64_t held = 0;
  std::int64_t tokens_today = 0;
  std::int64_t tokens = 0;
  std::optional<std::uint64_t> free_bytes;  // Not of a server's disk.
  std::map<Stage, Latency> latencies;
  std::map<std::string, Figures> tallies;  // Since the store was made: by name, and then by label.
  std::vector<RolePresence> roles;
  std::vector<RolePresence>
      lost_roles;  // Those that fell silent in the last day, and did not depart.

  // Empty if nothing was counted under that name.
  Figures TallyOf(const std::string& name) const {
    const auto found = tallies.find(name);
    return found == tallies.end() ? Figures() : found->second;
  }
};

}  // namespace mailcell::storage::inline queue
