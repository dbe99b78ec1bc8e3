// The commands that send a message through a new cell.
#include "app/commands/command.h"
#include "app/redrafting.h"
#include "app/reviewer.h"
#include "approval/views/json_view.h"
#include "approval/views/terminal.h"
#include "approval/views/text_view.h"

namespace mailcell::app::commands {
namespace {

class RedraftingCommand : public QueueSubcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Value("ID", id_, kIdHelp, Arguments::Need::kRequired);
    arguments.Flag("--no-wait", no_wait_, "Leave the new draft to the service");
    arguments.Flag("--json", json_, kJsonHelp);
  }

 protected:
  virtual Result<storage::Ticket> Ask(storage::Store& store, const storage::Ticket& seen) = 0;

 private:
  Status RunOn(storage::Store& store) override {
    ASSIGN_OR_RETURN(const storage::Ticket seen, FindMessage(store, id_));
    ASSIGN_OR_RETURN(const storage::Ticket asked, Ask(store, seen));
    if (asked.state != storage::MessageState::kSpooled) {
      return PrintDecision(asked, json_, "corrected; any draft is left as it is");
    }
    if (no_wait_) return PrintDecision(asked, json_, "the service drafts it again, in a new cell");
    RETURN_IF_ERROR(AwaitRedraft(store, config(), seen.id));
    ASSIGN_OR_RETURN(const storage::Ticket message,
                     approval::Desk(store, DeskSettingsOf(config())).Open(seen.id));
    if (message.revision == asked.revision) {
      return Fail(Code::kFailed, "there is no new draft: {}",
                  message.problem.empty() ? Name(message.state) : message.problem);
    }
    return Print(json_ ? approval::views::MessageJson(message)
                       : approval::views::MessageText(message, approval::views::Extent::kExcerpts,
                                                      approval::views::TerminalColumns(),
                                                      approval::views::TerminalColour()));
  }

  std::string id_;
  bool no_wait_ = false;
  bool json_ = false;
};

class Redraft : public RedraftingCommand {
 public:
  void Declare(Arguments& arguments) override {
    RedraftingCommand::Declare(arguments);
    arguments.Value("--hint", hint_, "What the language model should do differently");
    arguments.Value("--revision", revision_, "Refuse if the draft is no longer at this revision");
  }

 private:
  Result<storage::Ticket> Ask(storage::Store& store, const storage::Ticket& seen) override {
    return approval::Desk(store, DeskSettingsOf(config()))
        .Redraft(seen.id, revision_.value_or(seen.revision), hint_, CurrentReviewer());
  }

  std::string hint_;
  std::optional<std::int64_t> revision_;
};

class Recategorise : public RedraftingCommand {
 public:
  void Declare(Arguments& arguments) override {
    RedraftingCommand::Declare(arguments);
    arguments.Value("CATEGORY", category_, "Such as refund, or spam", Arguments::Need::kRequired);
  }

 private:
  Result<storage::Ticket> Ask(storage::Store& store, const storage::Ticket& seen) override {
    return approval::Desk(store, DeskSettingsOf(config()))
        .Recategorise(seen.id, category_, CurrentReviewer());
  }

  std::string category_;
};

class Requester : public RedraftingCommand {
 public:
  void Declare(Arguments& arguments) override {
    RedraftingCommand::Declare(arguments);
    arguments.Value("ADDRESS", address_, "Who is asking, and gets the reply",
                    Arguments::Need::kRequired);
  }

 private:
  Result<storage::Ticket> Ask(storage::Store& store, const storage::Ticket& seen) override {
    return approval::Desk(store, DeskSettingsOf(config()))
        .NameRequester(seen.id, seen.revision, address_, CurrentReviewer());
  }

  std::string address_;
};

}  // namespace

std::unique_ptr<Subcommand> MakeRecategorise() { return std::make_unique<Recategorise>(); }
std::unique_ptr<Subcommand> MakeRedraft() { return std::make_unique<Redraft>(); }

std::unique_ptr<Subcommand> MakeRequester() { return std::make_unique<Requester>(); }

}  // namespace mailcell::app::commands
