#include "app/commands/command.h"
#include "app/reviewer.h"

namespace mailcell::app::commands {
namespace {

class Confirm : public QueueSubcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Value("ID", id_, kIdHelp, Arguments::Need::kRequired);
    arguments.Value("--proposal", proposal_, kProposalHelp);
    arguments.Flag("--json", json_, kJsonHelp);
  }

 private:
  Status RunOn(storage::Store& store) override {
    ASSIGN_OR_RETURN(const std::string id, store.queue().ResolveId(id_));
    ASSIGN_OR_RETURN(const storage::Ticket message,
                     store.queue().Confirm(id, CurrentReviewer(), proposal_));
    return PrintDecision(message, json_, "recorded as done; it will not be repeated");
  }

  std::string id_;
  std::string proposal_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeConfirm() { return std::make_unique<Confirm>(); }

}  // namespace mailcell::app::commands
