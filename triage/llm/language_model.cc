#include "triage/llm/language_model.h"

#include <algorithm>
#include <thread>

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "triage/llm/masking.h"

namespace mailcell::triage::llm {
namespace {

constexpr std::int64_t kTokensOfACheck = 16;
constexpr Duration kQuotaPause = std::chrono::minutes(15);

Deadline SteadyNow() { return Deadline::clock::now(); }

// The most that a call should cost.
std::int64_t CostOf(const Prompt& prompt) { return EstimateTokens(prompt) + prompt.answer_tokens; }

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
      dialect_(model.dialect()),
      has_most_of_its_time_(deadline >= DeadlineAfter(model.settings().time * 9 / 10)),
      earlier_steps_(earlier.steps),
      steps_(earlier.steps),
      tokens_(earlier.tokens) {}

void Conversation::Describe(Consultation& consultation) const {
  const ModelSettings& settings = model_->settings();
  // One call may take a third of the message's tokens, which leaves room for using a tool.
  const std::int64_t calls = std::min<std::int64_t>(settings.steps, 3);
  const std::int64_t room = std::min(settings.context, settings.tokens / calls) -
                            EstimateTokens({.system = system_prompt_}) - settings.answer_tokens;
  consultation.categories = brief_.categories;
  consultation.steps = std::max<std::int64_t>(settings.steps - steps_, 1);
  consultation.room_bytes =
      static_cast<std::size_t>(std::max<std::int64_t>(room, 0) * kBytesPerToken);
}

Result<std::string> Conversation::Chat(const ChatRequest& request) {
  if (ended_) return Refuse({Code::kFailed, trouble_});
  const Result<Prompt> prompt = Admit(request);
  if (!prompt.ok()) return Refuse(prompt.error());
  const Dialect first = dialect_;
  Result<Completion> completion = CallUntilSettled(*prompt, Purpose::kStep, dialect_);
  if (!completion.ok()) return Refuse(completion.error());
  LearnOfServer(*prompt, *completion, dialect_ != first);
  if (completion->outcome == CallOutcome::kAnswered) {
    if (const Status whole = CheckThatAllWasRead(*prompt, *completion); !whole.ok()) {
      return Refuse(whole.error());
    }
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
  Prompt prompt{
      .system = system_prompt_, .turns = request.turns, .answer_tokens = settings.answer_tokens};
  for (Turn& turn : prompt.turns) {
    turn.text = WithoutTurnMarks(settings.mask ? MaskNumbers(turn.text) : turn.text);
  }
  const std::int64_t estimate = CostOf(prompt);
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

Result<Completion> Conversation::CallUntilSettled(const Prompt& prompt, Purpose purpose,
                                                  Dialect& dialect) {
  const ModelSettings& settings = model_->settings();
  for (std::int64_t attempt = 1;;) {
    ASSIGN_OR_RETURN(Completion completion, CallOnce(prompt, purpose, dialect));
    // A check's answer is cut short, which is enough to garble it.
    const bool garbled = completion.outcome == CallOutcome::kGarbled && purpose == Purpose::kStep;
    if (completion.outcome == CallOutcome::kRejected || garbled) {
      const auto plainer =
          PlainerDialect(settings.provider, dialect, garbled ? "" : completion.text);
      if (!plainer) return completion;
      dialect = *plainer;
    } else if (completion.outcome == CallOutcome::kUnavailable) {
      const Duration wait = completion.retry_after.value_or(BackOff(settings.retry_delay, attempt));
      if (++attempt > settings.attempts || DeadlineAfter(wait) >= deadline_) return completion;
      std::this_thread::sleep_for(wait);
    } else {
      return completion;
    }
  }
}

Result<Completion> Conversation::CallOnce(const Prompt& prompt, Purpose purpose,
                                          const Dialect& dialect) {
  const ModelSettings& settings = model_->settings();
  const bool is_step = purpose == Purpose::kStep;
  const std::int64_t reserved = CostOf(prompt);
  if (SteadyNow() >= deadline_) return Fail(Code::kTimeout, "it did not finish within model.time");
  if (is_step && tokens_ + reserved > settings.tokens) {
    return Fail(Code::kFailed, "it did not finish within model.tokens, which is {}",
                settings.tokens);
  }
  if (const Status room = meter_(reserved); !room.ok()) {
    return Error{Code::kFailed, room.error().message};
  }

  const Stopwatch watch;
  Completion completion = Complete(settings, dialect, prompt, deadline_);
  const std::int64_t spent = completion.tokens.value_or(reserved);
  if (is_step) tokens_ += spent;
  // The tokens are gone even if the day has no room for them, and then nor has it for another call.
  static_cast<void>(meter_(spent - reserved));
  const bool answered = completion.outcome == CallOutcome::kAnswered ||
                        (!is_step && completion.outcome == CallOutcome::kTruncated);
  const Status recorded =
      journal_({"model_call",
                {{"model", settings.name},
                 {"step", is_step ? std::to_string(steps_) : "check"},
                 {"status", completion.status == 0 ? "" : std::to_string(completion.status)},
                 {"outcome", std::string(Name(completion.outcome))},
                 {"tokens", std::to_string(spent)},
                 {"finish_reason", completion.finish_reason},
                 {"ms", fmt::format("{:.0f}", watch.ElapsedMs())},
                 {"error", answered ? "" : completion.text}}});
  if (!recorded.ok()) return Error{Code::kFailed, recorded.error().message};
  return completion;
}

// A mail can make a server fail, and choose the words of its complaint. So all other mail goes by
// what the server does with a prompt that holds nothing of this one.
void Conversation::LearnOfServer(const Prompt& prompt, const Completion& completion,
                                 bool was_refused) {
  CircuitBreaker& breaker = model_->breaker();
  if (completion.outcome == CallOutcome::kTimedOut) {
    if (steps_ == 1 && has_most_of_its_time_) breaker.NoteFailure(SteadyNow(), completion.text);
    return;
  }
  // It has asked not to be called now.
  if (completion.outcome == CallOutcome::kUnavailable && completion.retry_after) {
    return breaker.NoteFailure(SteadyNow(),
                               fmt::format("the server answered {}", completion.status),
                               *completion.retry_after);
  }
  const bool plainer_worked = was_refused && completion.outcome != CallOutcome::kRejected;
  if (!IsOutage(completion.outcome) && !plainer_worked) return breaker.NoteSuccess();
  Dialect dialect = model_->dialect();
  const Result<Completion> neutral =
      CallUntilSettled({prompt.system, {{.text = "Hello"}}, prompt.schema, kTokensOfACheck},
                       Purpose::kCheck, dialect);
  if (!neutral.ok() || neutral->outcome == CallOutcome::kTimedOut) return;
  if (IsOutage(neutral->outcome)) {
    const bool spent = neutral->outcome == CallOutcome::kQuota;
    return breaker.NoteFailure(SteadyNow(), neutral->text,
                               spent ? kQuotaPause : neutral->retry_after.value_or(Duration()));
  }
  if (neutral->outcome != CallOutcome::kRejected) model_->set_dialect(dialect);
  breaker.NoteSuccess();
}

Status Conversation::CheckThatAllWasRead(const Prompt& prompt, const Completion& answer) {
  const std::int64_t estimate = EstimateTokens(prompt);
  underestimate_ = std::max(underestimate_, answer.prompt_tokens.value_or(0) - estimate);
  const auto call = [this](Prompt longer) {
    longer.answer_tokens = kTokensOfACheck;
    Dialect dialect = dialect_;
    return CallUntilSettled(longer, Purpose::kCheck, dialect);
  };
  return model_->drop_detector().Check(prompt, estimate + underestimate_, answer, call,
                                       SteadyNow());
}

Error Conversation::Refuse(const Error& why) {
  trouble_ = why.message;
  const Status recorded =
      journal_({"refused", {{"request", "model_call"}, {"reason", why.message}}});
  ended_ = why.code != Code::kTooLarge || !recorded.ok();
  return ForCell(ended_ ? Code::kFailed : Code::kTooLarge);
}

Result<std::string> ProbeModel(ModelSettings settings) {
  settings.answer_tokens = kTokensOfACheck;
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
