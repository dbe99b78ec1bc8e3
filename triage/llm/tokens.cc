#include "triage/llm/tokens.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "base/crypto.h"

namespace mailcell::triage::llm {
namespace {

constexpr std::int64_t kSmallestContext = 2048;  // The least that Ollama has had as its default.
// A server can be restarted with a smaller context.
constexpr Duration kTrustedFor = std::chrono::hours(1);
constexpr std::int64_t kMostTokensOfAnId = 24;

// Digits, capitals and punctuation often take a token each.
std::int64_t TokensOfText(std::string_view text) {
  constexpr std::int64_t kFraming = 4;
  constexpr std::int64_t kWhole = 2 * kBytesPerToken;
  std::int64_t parts = 0;
  for (const char c : text) {
    if (c == ' ' || (c >= 'a' && c <= 'z')) {
      parts += kWhole / kBytesPerToken;
    } else {
      parts += static_cast<unsigned char>(c) > '~' ? kWhole / 2 : kWhole;
    }
  }
  return parts / kWhole + kFraming;
}

// Each word is one token.
Prompt Lengthened(Prompt prompt, std::int64_t words) {
  for (; words > 0; --words) prompt.turns.front().text += " a";
  return prompt;
}

// Nothing if the server complains or does not count, as one that drops never does.
Result<std::optional<std::int64_t>> CountOf(const Prompt& prompt, const DropDetector::Call& call) {
  const Result<Completion> completion = call(prompt);
  if (completion.ok() && !IsOutage(completion->outcome)) return completion->prompt_tokens;
  return Fail(Code::kFailed, "it could not be checked that the server read the whole mail: {}",
              completion.ok() ? completion->text : completion.error().message);
}

}  // namespace

std::int64_t EstimateTokens(const Prompt& prompt) {
  std::int64_t tokens = TokensOfText(prompt.system);
  for (const Turn& turn : prompt.turns) tokens += TokensOfText(turn.text);
  return tokens;
}

Status DropDetector::Check(const Prompt& prompt, std::int64_t estimate, const Completion& answer,
                           const Call& call, Deadline now) {
  const std::int64_t read = answer.prompt_tokens.value_or(0);
  // What is left is never less than the system prompt, so such a count means something else.
  if (read < TokensOfText(prompt.system) / 3) return {};
  // A context that fills up while the model writes loses the mail as well.
  const std::int64_t used = answer.tokens.value_or(read);
  const std::int64_t at_most = std::max(estimate - read, std::int64_t{0}) + used;
  if (at_most <= Held(now)) return {};

  ASSIGN_OR_RETURN(std::optional<std::int64_t> count,
                   CountOf(Lengthened(prompt, at_most - read + 1), call));
  bool whole = !count || *count > used;
  if (!whole && count != read) {
    // Only the longer prompt may have been too long, or the server leaves out of its count what
    // it had cached. No cache has a prompt that begins with a new id.
    Prompt fresh = Lengthened(prompt, used - read + kMostTokensOfAnId);
    fresh.system.insert(0, NewId() + '\n');
    ASSIGN_OR_RETURN(count, CountOf(fresh, call));
    whole = !count || *count >= used + kMostTokensOfAnId;
  }
  if (!whole) {
    return Fail(Code::kTooLarge,
                "the server dropped a part of the prompt and kept {} tokens; give it the context "
                "that model.context names",
                read);
  }
  NoteHeld(count.value_or(at_most), now);
  return {};
}

std::int64_t DropDetector::Held(Deadline now) const {
  const std::lock_guard lock(mutex_);
  return std::max(now < trusted_until_ ? held_ : 0, kSmallestContext);
}

void DropDetector::NoteHeld(std::int64_t tokens, Deadline now) {
  const std::lock_guard lock(mutex_);
  if (now < trusted_until_ && tokens < held_) return;
  held_ = tokens;
  trusted_until_ = now + kTrustedFor;
}

}  // namespace mailcell::triage::llm
