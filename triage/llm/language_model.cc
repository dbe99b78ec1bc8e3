#include "triage/llm/language_model.h"

#include <algorithm>
#include <thread>

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "triage/llm/masking.h"

namespace mailcell::triage::llm {
namespace {

// We have no tokenizer. Prose has about four bytes to a token, so this errs on the safe side.
constexpr std::int64_t kBytesPerToken = 3;
constexpr Duration kQuotaPause = std::chrono::minutes(15);

Deadline SteadyNow() { return Deadline::clock::now(); }

std::int64_t EstimateTokens(std::string_view text) {
  constexpr std::int64_t kFraming = 4;
  return std::ssize(text) / kBytesPerToken + kFraming;
}

// The most that a call should cost.
std::int64_t EstimateTokens(const Prompt& prompt, const ModelSettings& settings) {
  std::int64_t tokens = EstimateTokens(prompt.system) + settings.answer_tokens;
  for (const Turn& turn : prompt.turns) tokens += EstimateTokens(turn.text);
  return tokens;
}

// Local servers read these as the marks between turns, with which a mail could pose as the system.
std::string WithoutTurnMarks(std::string text) {
  for (const std::string_view mark :
       {"<|", "<｜", "<start_of_turn>", "<end_of_turn>", "[INST]", "[/INST]", "[SYSTEM_PROMPT]"}) {
    text = ReplaceAll(text, mark, fmt::format("{} {}", mark.front(), mark.substr(1)));
  }
  return text;
}

// A last turn of the model's would be taken for the start of its answer.
bool Alternates(const std::vector<Turn>& turns) {
  for (std::size_t i = 0; i < turns.size(); ++i) {
    if (turns[i].from_model != (i % 2 == 1) || Trim(turns[i].text).empty()) return false;
  }
  return turns.size() % 2 == 1;
}

Error ForCell(Code code) {
  if (code == Code::kTooLarge) return {code, "the conversation does not fit the model's context"};
  if (code == Code::kMalformed) return {code, "the answer was cut off"};
  return {Code::kFailed, "the model is not available"};
}

}  // namespace

Dialect LanguageModel::dialect() const {
  const std::lock_guard lock(mutex_);
  return dialect_;
}

void LanguageModel::set_dialect(Dialect dialect) {
  const std::lock_guard lock(mutex_);
  dialect_ = dialect;
}

Conversation::Conversation(LanguageModel& model, PromptContext brief, TokenMeter meter,
                           host::Journal journal, Deadline deadline, ModelSpending earlier)
    : model_(&model),
      brief_(std::move(brief)),
      system_prompt_(
          SystemPrompt(brief_, model.settings().steps == 1 ? Steps::kFinishOnly : Steps::kAny)),
      meter_(std::move(meter)),
      journal_(std::move(journal)),
      deadline_(deadline),
      has_most_of_its_time_(deadline >= DeadlineAfter(model.settings().time * 9 / 10)),
      earlier_steps_(earlier.steps),
      steps_(earlier.steps),
      tokens_(earlier.tokens) {}

void Conversation::Describe(Consultation& consultation) const {
  const ModelSettings& settings = model_->settings();
  // One call may take a third of the message's tokens, which leaves room for using a tool.
  const std::int64_t calls = std::min<std::int64_t>(settings.steps, 3);
  const std::int64_t room = std::min(settings.context, settings.tokens / calls) -
                            EstimateTokens({.system = system_prompt_}, settings);
  consultation.categories = brief_.categories;
  consultation.steps = std::max<std::int64_t>(settings.steps - steps_, 1);
  consultation.room_bytes =
      static_cast<std::size_t>(std::max<std::int64_t>(room, 0) * kBytesPerToken);
}

Result<std::string> Conversation::Chat(const ChatRequest& request) {
  if (ended_) return Refuse({Code::kFailed, trouble_});
  const Result<Prompt> prompt = Admit(request);
  Result<Completion> completion = prompt.ok() ? CallUntilSettled(*prompt) : prompt.error();
  if (!completion.ok()) return Refuse(completion.error());
  TellBreaker(*completion);
  if (completion->outcome == CallOutcome::kAnswered) {
    answered_ = true;
    trouble_.clear();
    return std::move(completion->text);
  }
  trouble_ = completion->text;
  if (completion->outcome == CallOutcome::kOverflow) return ForCell(Code::kTooLarge);
  if (completion->outcome == CallOutcome::kTruncated) return ForCell(Code::kMalformed);
  ended_ = true;
  return ForCell(Code::kFailed);
}

Result<Prompt> Conversation::Admit(const ChatRequest& request) {
  const ModelSettings& settings = model_->settings();
  if (steps_ == settings.steps) {
    return Fail(Code::kFailed, "it did not finish within model.steps, which is {}{}{}", steps_,
                trouble_.empty() ? "" : "; ", trouble_);
  }
  if (!Alternates(request.turns)) return Fail(Code::kFailed, "the cell's turns are out of order");
  Prompt prompt{.system = system_prompt_, .turns = request.turns};
  for (Turn& turn : prompt.turns) {
    turn.text = WithoutTurnMarks(settings.mask ? MaskNumbers(turn.text) : turn.text);
  }
  // Checked here because Ollama would drop the oldest turn, which is the mail, without a word.
  const std::int64_t estimate = EstimateTokens(prompt, settings);
  if (estimate > settings.context) {
    return Fail(Code::kTooLarge, "about {} tokens do not fit model.context, which is {}", estimate,
                settings.context);
  }
  if (steps_ == earlier_steps_) RETURN_IF_ERROR(model_->breaker().Admit(SteadyNow()));
  ++steps_;
  const bool last =
      request.must_finish || steps_ == settings.steps || tokens_ + 2 * estimate > settings.tokens;
  prompt.schema = DumpJson(StepSchema(brief_, last ? Steps::kFinishOnly : Steps::kAny));
  return prompt;
}

Result<Completion> Conversation::CallUntilSettled(const Prompt& prompt) {
  const ModelSettings& settings = model_->settings();
  Dialect dialect = model_->dialect();
  for (std::int64_t attempt = 1;;) {
    ASSIGN_OR_RETURN(Completion completion, CallOnce(prompt, dialect));
    if (completion.outcome == CallOutcome::kRejected) {
      const auto plainer = PlainerDialect(settings.provider, dialect, completion.text);
      if (!plainer) return completion;
      dialect = *plainer;
    } else if (completion.outcome == CallOutcome::kUnavailable) {
      const Duration wait = completion.retry_after.value_or(BackOff(settings.retry_delay, attempt));
      if (++attempt > settings.attempts || DeadlineAfter(wait) >= deadline_) return completion;
      std::this_thread::sleep_for(wait);
    } else {
      if (completion.status == 200) model_->set_dialect(dialect);
      return completion;
    }
  }
}

Result<Completion> Conversation::CallOnce(const Prompt& prompt, const Dialect& dialect) {
  const ModelSettings& settings = model_->settings();
  const std::int64_t reserved = EstimateTokens(prompt, settings);
  if (SteadyNow() >= deadline_) return Fail(Code::kTimeout, "it did not finish within model.time");
  if (tokens_ + reserved > settings.tokens) {
    return Fail(Code::kFailed, "it did not finish within model.tokens, which is {}",
                settings.tokens);
  }
  if (const Status room = meter_(reserved); !room.ok()) {
    return Error{Code::kFailed, room.error().message};
  }

  const Stopwatch watch;
  Completion completion = Complete(settings, dialect, prompt, deadline_);
  const std::int64_t spent = completion.tokens.value_or(reserved);
  tokens_ += spent;
  // The tokens are gone even if the day has no room for them, and then nor has it for another call.
  static_cast<void>(meter_(spent - reserved));
  const bool answered = completion.outcome == CallOutcome::kAnswered;
  const Status recorded =
      journal_({"model_call",
                {{"model", settings.name},
                 {"step", std::to_string(steps_)},
                 {"status", completion.status == 0 ? "" : std::to_string(completion.status)},
                 {"outcome", std::string(Name(completion.outcome))},
                 {"tokens", std::to_string(spent)},
                 {"finish_reason", completion.finish_reason},
                 {"ms", fmt::format("{:.0f}", watch.ElapsedMs())},
                 {"error", answered ? "" : completion.text}}});
  if (!recorded.ok()) return Error{Code::kFailed, recorded.error().message};
  return completion;
}

// Only what would befall any mail counts against the server, so that no sender can switch it off.
void Conversation::TellBreaker(const Completion& completion) {
  CircuitBreaker& breaker = model_->breaker();
  switch (completion.outcome) {
    case CallOutcome::kQuota:
      return breaker.NoteFailure(SteadyNow(), completion.text, kQuotaPause);
    case CallOutcome::kTimedOut:
      if (steps_ == 1 && has_most_of_its_time_) breaker.NoteFailure(SteadyNow(), completion.text);
      return;
    case CallOutcome::kUnavailable:
    case CallOutcome::kBroken:
      return breaker.NoteFailure(SteadyNow(), completion.text,
                                 completion.retry_after.value_or(Duration()));
    default:
      return breaker.NoteSuccess();
  }
}

Error Conversation::Refuse(const Error& why) {
  trouble_ = why.message;
  const Status recorded =
      journal_({"refused", {{"request", "model_call"}, {"reason", why.message}}});
  ended_ = why.code != Code::kTooLarge || !recorded.ok();
  return ForCell(ended_ ? Code::kFailed : Code::kTooLarge);
}

Result<std::string> ProbeModel(ModelSettings settings) {
  settings.answer_tokens = 16;
  settings.attempts = 1;
  LanguageModel model(settings);
  const Stopwatch watch;
  Conversation conversation(
      model, {.team = "a shop", .categories = {"other"}}, [](std::int64_t) { return Status(); },
      host::Unrecorded, DeadlineAfter(settings.time));
  const Result<std::string> answer = conversation.Chat({.turns = {{.text = "Hello"}}});
  if (!answer.ok() && answer.error().code != Code::kMalformed) {
    return Fail(Code::kFailed, "{}: {}", settings.url, conversation.trouble());
  }
  return fmt::format("{} answered in {:.1f} s and {} a response schema; card numbers are {}masked",
                     settings.name, watch.ElapsedMs() / 1000,
                     model.dialect().constraint == Constraint::kSchema ? "takes" : "works without",
                     settings.mask ? "" : "not ");
}

}  // namespace mailcell::triage::llm
