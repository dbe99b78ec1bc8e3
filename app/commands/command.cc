#include "app/commands/command.h"

#include <unistd.h>

#include "approval/views/json_view.h"
#include "approval/views/text_view.h"
#include "base/escape.h"
#include "base/files.h"
#include "base/log.h"

namespace mailcell::app::commands {

Status QueueSubcommand::Run(const std::string& config_flag) {
  ASSIGN_OR_RETURN(config_, LoadConfig(config_flag));
  const auto store = storage::Store::Open(config_.storage, storage::Store::IfMissing::kFail);
  if (store.ok()) return RunOn(**store);
  Error error = store.error();
  if (config_.path.empty()) {
    error.message += " (no configuration was found: pass --config or set MAILCELL_CONFIG)";
  }
  return error.code == Code::kNotFound ? RunWithoutQueue(error) : error;
}

Status Print(std::string_view text) {
  const Status written = WriteAll(STDOUT_FILENO, text);
  return written.ok() ? written : written.error().In("standard output");
}

Result<storage::Ticket> FindMessage(storage::Store& store, const std::string& prefix) {
  ASSIGN_OR_RETURN(const std::string id, store.queue().ResolveId(prefix));
  return store.queue().Get(id);
}

Result<storage::intake::Mailbox> ChooseMailbox(const Config& config, const std::string& name) {
  for (const storage::intake::Mailbox& mailbox : config.milter.mailboxes) {
    if (name.empty() || mailbox.address == storage::intake::ParsePattern(name)) return mailbox;
  }
  if (name.empty()) return storage::intake::Mailbox();
  return Fail(Code::kUsage, "the configuration has no mailbox {}", name);
}

triage::DraftingSettings DraftingOf(const Config& config, const std::string& address) {
  const auto found = config.triage.mailboxes.find(address);
  return found == config.triage.mailboxes.end() ? triage::DraftingSettings() : found->second;
}

Status SavePreviews(const storage::Ticket& message, const std::string& folder,
                    const std::string& stem) {
  int number = 0;
  for (const PngPreview& preview : message.previews) {
    RETURN_IF_ERROR(MakeDirectories(AbsolutePath(folder)));
    // Numbered, since the sender chose the attachment's name.
    const std::string path = fmt::format("{}/{}-{}.png", folder, stem, ++number);
    RETURN_IF_ERROR(ReplaceFile(path, preview.png));
    Tell(fmt::format("{} shows page {} of {}", path, preview.page, preview.where));
  }
  return {};
}

Status PrintDecision(const storage::Ticket& message, bool json, std::string_view outcome) {
  return Print(json ? approval::views::MessageJson(message)
                    : fmt::format("{}: {}\n", storage::ShortId(message.id), ForTerminal(outcome)));
}

}  // namespace mailcell::app::commands
