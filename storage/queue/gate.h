// Gate mode, in which the MTA waits for the report: what is to happen to a mail, and what did.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "base/protocol/report.h"
#include "base/time.h"

namespace mailcell::storage::inline queue {

// In rising order of strictness.
enum class GateAction { kAccept, kDefer, kQuarantine, kReject };
constexpr auto NamesOf(GateAction) { return std::array{"accept", "defer", "quarantine", "reject"}; }

struct GatePolicy {
  GateAction unchecked = GateAction::kAccept;
  GateAction suspicious = GateAction::kAccept;
  GateAction dangerous = GateAction::kQuarantine;
  GateAction on_deadline = GateAction::kDefer;
  Duration deadline = std::chrono::seconds(60);

  GateAction For(Verdict verdict) const {
    return std::array{GateAction::kAccept, unchecked, suspicious, dangerous}.at(
        static_cast<std::size_t>(verdict));
  }
  bool operator==(const GatePolicy&) const = default;
};

// One SMTP transaction's wait at the gate.
struct GateWait {
  std::string id;
  GatePolicy policy;
};

// What became of the MTA's copy of a quarantined mail. kGone: somebody took it out by other means.
enum class Hold { kNone, kHeld, kReleased, kDiscarded, kGone };
constexpr auto NamesOf(Hold) { return std::array{"none", "held", "released", "discarded", "gone"}; }

struct GateDecision {
  std::string visit;
  std::string queue_id;
  std::string host;  // Whose MTA that is. May be empty.

  GateAction action = GateAction::kDefer;
  Verdict verdict = Verdict::kUnchecked;
  bool late = false;  // There was no report by the deadline.
  Hold hold = Hold::kNone;
  std::vector<std::string> findings;  // Codes that the host knows. Only from DecideGate.
};

}  // namespace mailcell::storage::inline queue
