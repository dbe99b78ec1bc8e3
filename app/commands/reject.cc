#include "app/commands/command.h"
#include "app/reviewer.h"
#include "base/utf8.h"

namespace mailcell::app::commands {
namespace {

class Reject : public QueueSubcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Value("ID", id_, kIdHelp, Arguments::Need::kRequired);
    arguments.Value("--reason", reason_, "Why, for the audit log");
    arguments.Value("--revision", revision_, "Refuse if the draft is no longer at this revision");
    arguments.Value("--proposal", proposal_, kProposalHelp);
    arguments.Flag("--json", json_, kJsonHelp);
  }

 private:
  Status RunOn(storage::Store& store) override {
    ASSIGN_OR_RETURN(const storage::Ticket seen, FindMessage(store, id_));
    ASSIGN_OR_RETURN(
        const storage::Ticket message,
        store.queue().Reject(seen.id, revision_.value_or(seen.revision), Utf8OrWindows1252(reason_),
                             CurrentReviewer(), proposal_));
    return PrintDecision(
        message, json_,
        proposal_.empty() ? "rejected; nothing more will be sent" : "that proposal is rejected");
  }

  std::string id_;
  std::string reason_;
  std::string proposal_;
  std::optional<std::int64_t> revision_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeReject() { return std::make_unique<Reject>(); }

}  // namespace mailcell::app::commands
