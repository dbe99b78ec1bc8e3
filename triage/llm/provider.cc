#include "triage/llm/provider.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "base/escape.h"
#include "base/host/secret.h"
#include "base/json.h"
#include "base/text.h"
#include "base/utf8.h"

namespace mailcell::triage::llm {
namespace {

constexpr std::size_t kMaxResponseBytes = 1 << 20;
constexpr std::size_t kMaxComplaintBytes = 240;
constexpr std::size_t kMaxReasonBytes = 40;
constexpr std::uint64_t kMaxCountedTokens = 100'000'000;
// Local servers take any word for a key, and one such as "none" must not be struck from answers.
constexpr std::size_t kShortestRealKey = 12;

// The operator may give the server's root, its /v1, or the whole address.
std::string UrlOf(const ModelSettings& settings) {
  const std::string_view path =
      settings.provider == Provider::kAnthropic ? "/messages" : "/chat/completions";
  std::string_view url = settings.url;
  while (url.ends_with('/')) url.remove_suffix(1);
  if (url.substr(0, url.find('?')).ends_with(path)) return std::string(url);
  return fmt::format("{}{}{}", url, std::ranges::count(url, '/') == 2 ? "/v1" : "", path);
}

std::vector<std::string> HeadersOf(Provider provider, const std::string& key) {
  const bool anthropic = provider == Provider::kAnthropic;
  std::vector<std::string> headers{"Content-Type: application/json"};
  if (anthropic) headers.emplace_back("anthropic-version: 2023-06-01");
  if (!key.empty()) headers.push_back((anthropic ? "x-api-key: " : "Authorization: Bearer ") + key);
  return headers;
}

Json BodyOf(const ModelSettings& settings, const Dialect& dialect, const Prompt& prompt) {
  Json body = {{"model", settings.name}};
  body[dialect.max_completion_tokens ? "max_completion_tokens" : "max_tokens"] =
      prompt.answer_tokens;
  if (dialect.temperature) body["temperature"] = settings.temperature;
  const Json schema = Json::parse(prompt.schema);
  Json messages = Json::array();
  if (settings.provider == Provider::kAnthropic) {
    body["system"] = Json::array(
        {{{"type", "text"}, {"text", prompt.system}, {"cache_control", {{"type", "ephemeral"}}}}});
    if (dialect.constraint == Constraint::kSchema) {
      body["output_config"]["format"] = {{"type", "json_schema"}, {"schema", schema}};
    }
  } else {
    messages.push_back({{"role", "system"}, {"content", prompt.system}});
    if (dialect.constraint == Constraint::kSchema) {
      body["response_format"] = {
          {"type", "json_schema"},
          {"json_schema", {{"name", "step"}, {"strict", true}, {"schema", schema}}}};
    } else if (dialect.constraint == Constraint::kJson) {
      body["response_format"]["type"] = "json_object";
    }
  }
  for (const Turn& turn : prompt.turns) {
    messages.push_back({{"role", turn.from_model ? "assistant" : "user"}, {"content", turn.text}});
  }
  body["messages"] = std::move(messages);
  return body;
}

// Null if there is no such member. Servers leave out, or make null, whatever they like.
const Json& At(const Json& object, const char* key) {
  static const Json none;
  const auto member = object.find(key);
  return member == object.end() ? none : *member;
}

std::string TextAt(const Json& object, const char* key) {
  const Json& member = At(object, key);
  return member.is_string() ? member.get<std::string>() : std::string();
}

// A string, or a list of blocks, of which only text counts and thinking does not.
std::string ContentOf(const Json& message) {
  const Json& content = At(message, "content");
  if (!content.is_array()) return TextAt(message, "content");
  std::string text;
  for (const Json& block : content) {
    if (TextAt(block, "type") == "text") text += TextAt(block, "text");
  }
  return text;
}

std::optional<std::int64_t> SumOf(const Json& usage, std::initializer_list<const char*> keys) {
  std::uint64_t sum = 0;
  for (const char* key : keys) {
    const Json& count = At(usage, key);
    if (count.is_number_unsigned()) sum += std::min(count.get<std::uint64_t>(), kMaxCountedTokens);
  }
  return sum == 0 ? std::nullopt : std::optional(static_cast<std::int64_t>(sum));
}

bool Mentions(std::string_view text, std::initializer_list<std::string_view> phrases) {
  const std::string lower = ToLower(text);
  return std::ranges::any_of(phrases, [&](auto phrase) { return Contains(lower, phrase); });
}

Completion ReadAnswer(Provider provider, const Json& body) {
  const bool anthropic = provider == Provider::kAnthropic;
  const Json& parts = At(body, anthropic ? "content" : "choices");
  if (!parts.is_array() || (parts.empty() && !anthropic)) {
    return {.outcome = CallOutcome::kUnavailable,
            .text = fmt::format("the answer is not in the format of provider {}", Name(provider))};
  }
  const Json& message = anthropic ? body : At(parts.front(), "message");
  const Json& usage = At(body, "usage");
  const std::string reason =
      anthropic ? TextAt(body, "stop_reason") : TextAt(parts.front(), "finish_reason");
  Completion completion{
      .outcome = CallOutcome::kAnswered,
      .text = ContentOf(message),
      .finish_reason = std::string(TruncateUtf8(reason, kMaxReasonBytes)),
      .prompt_tokens = anthropic ? SumOf(usage, {"input_tokens", "cache_creation_input_tokens",
                                                 "cache_read_input_tokens"})
                                 : SumOf(usage, {"prompt_tokens"})};
  const auto written = SumOf(usage, {anthropic ? "output_tokens" : "completion_tokens"});
  if (completion.prompt_tokens || written) {
    completion.tokens = completion.prompt_tokens.value_or(0) + written.value_or(0);
  }
  if (reason == "length" || reason == "max_tokens" || reason == "pause_turn") {
    completion.outcome = CallOutcome::kTruncated;
    completion.text = "its answer was cut off at model.answer_tokens";
  } else if (reason == "model_context_window_exceeded") {
    completion.outcome = CallOutcome::kOverflow;
    completion.text = "its answer did not fit its context";
  } else if (reason == "content_filter" || reason == "refusal" ||
             !TextAt(message, "refusal").empty()) {
    completion.outcome = CallOutcome::kDeclined;
    completion.text = "it declined to answer";
  }
  return completion;
}

// `said` may quote the mail or the model, so the outcome must decide nothing for other mail.
CallOutcome Classify(int status, std::string_view said) {
  // Groq and llama.cpp go on to quote the model.
  if (Mentions(said, {"json_validate_failed", "failed to parse input", "not match the expected"})) {
    return CallOutcome::kGarbled;
  }
  // OpenAI's, when a model has spent all on reasoning.
  if (Mentions(said, {"model output limit was reached"})) return CallOutcome::kTruncated;
  if (status == 402 || (status < 500 && Mentions(said, {"insufficient_quota", "credit balance",
                                                        "usage limit", "spend limit"}))) {
    return CallOutcome::kQuota;
  }
  if (Mentions(said, {"context_length_exceeded", "exceed_context_size", "context length",
                      "context size", "prompt is too long", "maximum model length"}) ||
      status == 413) {
    return CallOutcome::kOverflow;
  }
  // Some servers report a schema that they cannot compile as their own fault.
  if (status == 400 || status == 422 || (status >= 500 && Mentions(said, {"schema", "grammar"}))) {
    return CallOutcome::kRejected;
  }
  const bool passing = status == 408 || status == 409 || status == 429 || status >= 500;
  return passing ? CallOutcome::kUnavailable : CallOutcome::kBroken;
}

Completion ReadFailure(const host::HttpResponse& response, const Json& body) {
  const Json& error = At(body, "error").is_object() ? At(body, "error") : body;
  std::string complaint = TextAt(error, "message") + TextAt(error, "error");
  const CallOutcome outcome = Classify(
      response.status, Join({TextAt(error, "code"), TextAt(error, "type"), complaint}, " "));
  const bool wrote = outcome == CallOutcome::kGarbled || outcome == CallOutcome::kTruncated;
  // The server's own words would quote a part of the key.
  if (response.status == 401 || response.status == 403) complaint = "check model.key_file";
  if (response.status == 404 && complaint.empty()) complaint = "check model.url";
  return {.outcome = outcome,
          .text = fmt::format("the server answered {}{}{}", response.status,
                              complaint.empty() ? "" : ": ",
                              ForTerminalLine(TruncateUtf8(complaint, kMaxComplaintBytes))),
          .tokens = wrote ? std::nullopt : std::optional<std::int64_t>(0),
          .retry_after = host::RetryAfter(response)};
}

Completion WithoutResponse(const Error& error) {
  if (error.code == Code::kBusy) {
    return {.outcome = CallOutcome::kUnavailable, .text = error.message, .tokens = 0};
  }
  if (error.code == Code::kTimeout) {
    return {.outcome = CallOutcome::kTimedOut, .text = "it did not answer within model.time"};
  }
  return {.outcome = CallOutcome::kUnavailable, .text = error.message};
}

}  // namespace

Completion Complete(const ModelSettings& settings, const Dialect& dialect, const Prompt& prompt,
                    Deadline deadline) {
  const Result<std::string> secret =
      settings.key_file.empty() ? std::string() : host::ReadSecret(settings.key_file);
  if (!secret.ok()) return {.text = secret.error().message, .tokens = 0};
  const std::string key(Trim(*secret));
  Result<host::HttpResponse> response =
      host::SendHttp({.url = UrlOf(settings),
                      .headers = HeadersOf(settings.provider, key),
                      .body = DumpJson(BodyOf(settings, dialect, prompt)),
                      .ca_file = settings.ca_file,
                      .deadline = deadline,
                      .max_bytes = kMaxResponseBytes});
  if (!response.ok()) return WithoutResponse(response.error());
  return ReadCompletion(settings.provider, *response, key);
}

Completion ReadCompletion(Provider provider, const host::HttpResponse& response,
                          const std::string& key) {
  // A server that echoes its request must not carry the key into a cell or a log (G4).
  const auto without_key = [&](const std::string& text) {
    return key.size() >= kShortestRealKey ? ReplaceAll(text, key, "[key]") : text;
  };
  Result<Json> parsed = ParseJson(RepairUtf8(response.body));
  // JSON has many ways to spell the key, and one is left once it is written anew. It goes before
  // any text is cut short, which would leave a part of it.
  if (parsed.ok()) parsed = ParseJson(without_key(DumpJson(*parsed)));
  const Json body = parsed.ok() ? *std::move(parsed) : Json();
  Completion completion =
      response.status == 200 ? ReadAnswer(provider, body) : ReadFailure(response, body);
  completion.status = response.status;
  // Again, since the text is joined from pieces.
  completion.text = without_key(completion.text);
  return completion;
}

std::optional<Dialect> PlainerDialect(Provider provider, Dialect dialect,
                                      std::string_view complaint) {
  if (!dialect.max_completion_tokens && Mentions(complaint, {"max_completion_tokens"})) {
    dialect.max_completion_tokens = true;
  } else if (dialect.temperature && Mentions(complaint, {"temperature"})) {
    dialect.temperature = false;
  } else if (dialect.constraint == Constraint::kSchema && provider == Provider::kOpenAi) {
    dialect.constraint = Constraint::kJson;
  } else if (dialect.constraint != Constraint::kNone) {
    dialect.constraint = Constraint::kNone;
  } else {
    return std::nullopt;
  }
  return dialect;
}

}  // namespace mailcell::triage::llm
