// How many tokens a prompt has, and whether the server read them all.
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>

#include "base/result.h"
#include "base/time.h"
#include "triage/llm/provider.h"

namespace mailcell::triage::llm {

// Plain prose has about four, so this errs on the safe side.
inline constexpr std::int64_t kBytesPerToken = 3;

// Without the answer. We have no tokenizer, so this is meant to be too many.
std::int64_t EstimateTokens(const Prompt& prompt);

// Ollama answers a prompt that is too long for it as if nothing were amiss, having left out the
// oldest turns or the middle of the only one. Its count of the prompt is of what was left. So if a
// longer first turn does not raise that count, the mail was not read. Any thread may call.
class DropDetector {
 public:
  using Call = std::function<Result<Completion>(const Prompt&)>;

  // kTooLarge if `answer` was written without a part of `prompt`, which has at most about
  // `estimate` tokens. Uses `call` only if the server has not lately been seen to hold as many.
  Status Check(const Prompt& prompt, std::int64_t estimate, const Completion& answer,
               const Call& call, Deadline now);

 private:
  std::int64_t Held(Deadline now) const;
  void NoteHeld(std::int64_t tokens, Deadline now);

  mutable std::mutex mutex_;  // Guards all below.
  std::int64_t held_ = 0;
  Deadline trusted_until_;
};

}  // namespace mailcell::triage::llm
