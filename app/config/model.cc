#include "app/config/readers.h"
#include "base/host/http.h"

namespace mailcell::app::inline config {
namespace {

// Each step takes up to three of the requests that a cell may make.
constexpr std::int64_t kMaxSteps = 50;
constexpr std::int64_t kMaxTokens = 10'000'000;
constexpr std::int64_t kMaxContext = 500'000;  // As many as fit in a cell's request.
// For the host's instructions and a short mail.
constexpr std::int64_t kLeastPromptTokens = 1500;

void ReadBudgets(Section& section, triage::llm::ModelSettings& model) {
  section.ReadCount("steps", model.steps, 1, kMaxSteps);
  section.ReadCount("tokens", model.tokens, 1, kMaxTokens);
  section.ReadDuration("time", model.time, std::chrono::seconds(1));
  section.ReadCount("daily_tokens", model.daily_tokens, 1, 10'000 * kMaxTokens);
  section.ReadCount("context", model.context, 1, kMaxContext);
  section.ReadCount("answer_tokens", model.answer_tokens, 16, 64'000);
  if (const std::int64_t least = model.answer_tokens + kLeastPromptTokens; model.context < least) {
    section.Refuse("context",
                   fmt::format("leaves no room for a mail; with answer_tokens = {} it must be {} "
                               "or more",
                               model.answer_tokens, least));
  }
}

}  // namespace

void ReadModel(Section section, triage::llm::ModelSettings& model) {
  section.Read("provider", model.provider);
  section.Read("url", model.url);
  section.Read("name", model.name);
  section.ReadSecretPlace("key_file", model.key_file);
  section.ReadPath("ca_file", model.ca_file);
  section.ReadFraction("temperature", model.temperature);
  section.ReadCount("attempts", model.attempts, 1, 10);
  section.ReadDuration("retry_delay", model.retry_delay, Duration(10));
  section.ReadDuration("pause", model.pause, Duration());
  ReadBudgets(section, model);
  const Result<host::Endpoint> endpoint = host::ParseEndpoint(model.url);
  // A local Ollama passes the calls for such a model on to its makers' service.
  const bool passed_on = model.name.ends_with("-cloud") || model.name.ends_with(":cloud");
  model.mask = !endpoint.ok() || !endpoint->on_this_host || passed_on;
  section.Read("mask", model.mask);
  if (section.Keys().empty()) return;

  if (model.name.empty()) section.Refuse("name", "is missing");
  if (model.url.empty()) {
    section.Refuse("url", R"(is missing; it is like "http://127.0.0.1:8080/v1")");
  } else {
    section.Check("url", host::CheckHttpUrl(model.url, !model.key_file.empty()));
  }
}

}  // namespace mailcell::app::inline config
