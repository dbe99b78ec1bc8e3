// The commands that send a message through a new cell.
#include "app/commands/command.h"
#include "app/drafting.h"
#include "approval/views/json_view.h"
#include "approval/views/terminal.h"
#include "approval/views/text_view.h"

namespace mailcell::app::commands {
namespace {

class RedraftingCommand : public DecidingSubcommand {
 public:
  explicit RedraftingCommand(Decision decision) : decision_(std::move(decision)) {}

  void Declare(Arguments& arguments) override {
    DecidingSubcommand::Declare(arguments);
    arguments.Flag("--no-wait", no_wait_, "Leave the new draft to the service");
    if (auto* redraft = std::get_if<decision::Redraft>(&decision_))
      arguments.Value("--hint", redraft->hint, "What the language model should do differently");
    if (auto* corrected = std::get_if<decision::Recategorise>(&decision_))
      arguments.Value("CATEGORY", corrected->category, "Such as refund, or spam", Need::kRequired);
    if (auto* named = std::get_if<decision::NameRequester>(&decision_))
      arguments.Value("ADDRESS", named->address, "Who is asking, and gets the reply",
                      Need::kRequired);
  }

 private:
  Status RunAsSeen(const Ticket& before) override {
    ASSIGN_OR_RETURN(const QueueRow asked, Decide(decision_));
    if (asked.state != MessageState::kSpooled)
      return Report(before, asked, "corrected; any draft is left as it is");
    if (no_wait_) return Report(before, asked, "the service drafts it again, in a new cell");
    RETURN_IF_ERROR(AwaitRedraft(store(), config(), asked));
    ASSIGN_OR_RETURN(const Ticket message, desk().Open(actor(), asked.id));
    return Print(json() ? views::MessageJson(message)
                        : views::MessageText(message, views::Extent::kExcerpts,
                                             views::TerminalColumns(), views::TerminalColour()));
  }

  Decision decision_;
  bool no_wait_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeRecategorise() {
  return std::make_unique<RedraftingCommand>(decision::Recategorise());
}
std::unique_ptr<Subcommand> MakeRedraft() {
  return std::make_unique<RedraftingCommand>(decision::Redraft());
}

std::unique_ptr<Subcommand> MakeRequester() {
  return std::make_unique<RedraftingCommand>(decision::NameRequester());
}

}  // namespace mailcell::app::commands
