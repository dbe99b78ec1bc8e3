// The requests and answers of the providers' HTTP interfaces.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/host/http.h"
#include "base/protocol/consultation.h"
#include "triage/llm/settings.h"

namespace mailcell::triage::llm {

// How the form of an answer is enforced, best first.
enum class Constraint { kSchema, kJson, kNone };
constexpr auto NamesOf(Constraint) { return std::array{"schema", "json", "none"}; }

// What a server accepts. Servers of one provider differ, and say so only by refusing.
struct Dialect {
  Constraint constraint = Constraint::kSchema;
  bool max_completion_tokens = false;  // In place of max_tokens.
  bool temperature = true;

  bool operator==(const Dialect&) const = default;
};

struct Prompt {
  std::string system;
  std::vector<Turn> turns;
  std::string schema;  // As JSON.
  std::int64_t answer_tokens = 0;
};

enum class CallOutcome {
  kAnswered,
  kTruncated,    // The answer was cut off, so none of it may be used.
  kGarbled,      // The server could not parse what the model wrote.
  kDeclined,     // The model, or a filter, would not answer this.
  kOverflow,     // The prompt does not fit the context.
  kRejected,     // Something in the request is not understood.
  kUnavailable,  // The same request may work soon.
  kTimedOut,
  kQuota,   // Only paying helps.
  kBroken,  // The URL, the key or the name is wrong.
};
constexpr auto NamesOf(CallOutcome) {
  return std::array{"answered", "truncated",   "garbled",   "declined", "overflow",
                    "rejected", "unavailable", "timed_out", "quota",    "broken"};
}
// Whether it looks as if other requests would fail too.
constexpr bool IsOutage(CallOutcome outcome) {
  return outcome == CallOutcome::kUnavailable || outcome == CallOutcome::kTimedOut ||
         outcome == CallOutcome::kQuota || outcome == CallOutcome::kBroken;
}

struct Completion {
  CallOutcome outcome = CallOutcome::kBroken;
  int status = 0;    // Of HTTP, or 0 if there was no response.
  std::string text;  // The answer, or else for the operator why there is none. Never the key.
  std::string finish_reason;
  std::optional<std::int64_t> tokens;         // Read and written, if that is known.
  std::optional<std::int64_t> prompt_tokens;  // Of those, the read ones, cached or not.
  std::optional<Duration> retry_after;
};

// Makes one request.
Completion Complete(const ModelSettings& settings, const Dialect& dialect, const Prompt& prompt,
                    Deadline deadline);
// What a server meant by `response`, with any echo of `key` struck out.
Completion ReadCompletion(Provider provider, const host::HttpResponse& response,
                          const std::string& key);
// What to try after a server rejected a request with `complaint`, if anything is left.
std::optional<Dialect> PlainerDialect(Provider provider, Dialect dialect,
                                      std::string_view complaint);

}  // namespace mailcell::triage::llm
