// What goes into the store and what comes out.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/enum_names.h"
#include "base/message.h"
#include "base/report.h"
#include "base/time.h"
#include "base/triage.h"

namespace mailcell {

// One mail's arrival in one mailbox.
struct Arrival {
  std::string mailbox;
  std::vector<std::string> recipients;  // Those of the envelope that reach this mailbox.
  std::string reply_from;
  std::string fingerprint;  // Equal for a redelivery.
  Heading heading;
  std::string imported_by;  // Empty for mail from the MTA.
};

struct Spooled {
  std::string id;
  bool redelivery = false;
};

enum class MessageState { kSpooled, kTriaging, kPending, kFailed, kApproved, kDone, kRejected };
constexpr auto NamesOf(MessageState) {
  return std::array{"spooled", "triaging", "pending", "failed", "approved", "done", "rejected"};
}

enum class ProposalState {
  kPending,
  kApproved,
  kExecuting,
  kDone,
  kFailed,
  kUnknown,  // It may have happened.
  kRejected,
  kVoid,  // A later revision replaced it.
};
constexpr auto NamesOf(ProposalState) {
  return std::array{"pending", "approved", "executing", "done",
                    "failed",  "unknown",  "rejected",  "void"};
}

inline constexpr const char* kBuiltinAuthor = "the built-in model";

// A reply, exactly as it would be sent.
struct Proposal {
  std::string id;
  std::int64_t revision = 0;
  ProposalState state = ProposalState::kPending;
  std::string author;
  std::string from;
  std::string to;
  std::string subject;
  std::string body;
  std::string approved_by;
};

struct Message {
  std::string id;
  std::string mailbox;
  MessageState state = MessageState::kSpooled;
  std::int64_t revision = 0;
  std::string problem;  // Why the last attempt to triage or to send did not work.
  Timestamp received_at;
  std::uint64_t size = 0;
  Envelope envelope;
  std::vector<std::string> recipients;
  std::string reply_from;
  Heading heading;
  Verdict verdict = Verdict::kUnchecked;
  std::optional<Triage> triage;
  std::optional<CellInfo> cell;
  std::optional<Proposal> reply;  // Of the current revision.
  std::optional<Report> report;   // Listings leave it out, and the previews.
  std::vector<PngPreview> previews;
};

// The two kinds of leased work.
enum class Work { kTriage, kDispatch };
constexpr auto NamesOf(Work) { return std::array{"triage", "dispatch"}; }

// The right to store the outcome of one piece of work. It lapses unless it is renewed, and once
// the work has gone to another worker the token is refused.
struct Lease {
  Work work = Work::kTriage;
  std::string id;
  std::string token;
};

struct TriageJob {
  Lease lease;
  std::int64_t attempt = 0;  // From 1.
  Message message;
};

struct Delivery {
  Lease lease;
  std::int64_t attempt = 0;  // From 1.
  Message message;           // Its `reply` is what was approved.
  std::string header_id;     // The reply's Message-ID, the same in every attempt.
};

enum class SendOutcome { kSent, kTryLater, kRefused, kUnknown };
constexpr auto NamesOf(SendOutcome) {
  return std::array{"sent", "send_deferred", "send_failed", "send_unknown"};
}

struct AuditEntry {
  std::int64_t seq = 0;
  Timestamp at;
  std::string message_id;
  std::string event;
  std::string actor;
  std::map<std::string, std::string> detail;
  std::string hash;
};

struct AuditHead {
  std::int64_t entries = 0;
  std::string hash;
};

}  // namespace mailcell
