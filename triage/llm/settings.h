#pragma once

#include <cstdint>
#include <string>

#include "base/enum_names.h"
#include "base/time.h"

namespace mailcell::triage::llm {

enum class Provider { kOpenAi, kAnthropic };
constexpr auto NamesOf(Provider) { return std::array{"openai", "anthropic"}; }

struct ModelSettings {
  std::string url;  // Empty if there is no language model.
  std::string name;
  Duration time = std::chrono::minutes(3);  // For one message, as `steps` and `tokens` are.
  std::int64_t daily_tokens = 5'000'000;
  Provider provider = Provider::kOpenAi;
  std::string key_file;  // For ReadSecret. May be empty.
  std::string ca_file;
  std::int64_t steps = 8;
  std::int64_t tokens = 50'000;
  std::int64_t context = 8192;        // The tokens that the server holds at once.
  std::int64_t answer_tokens = 1024;  // The most that the model may write in one step.
  double temperature = 0.2;
  bool mask = true;
  std::int64_t attempts = 3;                  // At one step.
  Duration retry_delay = Duration(500);       // Doubles with each attempt.
  Duration pause = std::chrono::seconds(30);  // The first rest of a server that keeps failing.
};

}  // namespace mailcell::triage::llm
