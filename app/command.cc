#include "app/command.h"

#include <unistd.h>

#include "approval/json_view.h"
#include "approval/text_view.h"
#include "base/escape.h"

namespace mailcell {

Status QueueSubcommand::Run(const std::string& config_flag) {
  ASSIGN_OR_RETURN(const Config config, LoadConfig(config_flag));
  const auto store = Store::Open(config.state_dir, Store::IfMissing::kFail);
  if (store.ok()) return RunOn(**store);
  Error error = store.error();
  if (config.path.empty()) {
    error.message += " (no configuration was found: pass --config or set MAILCELL_CONFIG)";
  }
  return error.code == Code::kNotFound ? RunWithoutQueue(error) : error;
}

Status Print(std::string_view text) {
  const Status written = WriteAll(STDOUT_FILENO, text);
  return written.ok() ? written : written.error().In("standard output");
}

Result<Message> FindMessage(Store& store, const std::string& prefix) {
  ASSIGN_OR_RETURN(const std::string id, store.ResolveId(prefix));
  return store.Get(id);
}

Status PrintDecision(const Message& message, bool json, std::string_view outcome) {
  return Print(json ? MessageJson(message)
                    : fmt::format("{}: {}\n", ShortId(message.id), ForTerminal(outcome)));
}

}  // namespace mailcell
