#include "app/commands/command.h"
#include "app/reviewer.h"

namespace mailcell::app::commands {
namespace {

class Retry : public QueueSubcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Value("ID", id_, kIdHelp, Arguments::Need::kRequired);
    arguments.Value("--proposal", proposal_, kProposalHelp);
    arguments.Flag("--send-again", send_again_, "Repeat what may have been sent or done already");
    arguments.Flag("--json", json_, kJsonHelp);
  }

 private:
  Status RunOn(storage::Store& store) override {
    ASSIGN_OR_RETURN(const std::string id, store.queue().ResolveId(id_));
    const auto if_unknown =
        send_again_ ? storage::Queue::IfUnknown::kSendAgain : storage::Queue::IfUnknown::kRefuse;
    ASSIGN_OR_RETURN(const storage::Ticket message,
                     store.queue().Retry(id, if_unknown, CurrentReviewer(), proposal_));
    if (message.state == storage::MessageState::kSpooled) {
      return PrintDecision(message, json_, "the service triages it again, in a new cell");
    }
    return PrintDecision(
        message, json_,
        message.actions.empty() ? "the service sends the reply again" : "the service tries again");
  }

  std::string proposal_;
  std::string id_;
  bool send_again_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeRetry() { return std::make_unique<Retry>(); }

}  // namespace mailcell::app::commands
