#include "app/commands/command.h"
#include "app/reviewer.h"
#include "base/log.h"
#include "base/utf8.h"

namespace mailcell::app::commands {
namespace {

class Approve : public QueueSubcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Value("ID", id_, kIdHelp, Arguments::Need::kRequired);
    arguments.Value("--revision", revision_, "The revision that you read, as `show` gives it",
                    Arguments::Need::kRequired);
    arguments.Value("--proposal", proposal_, kProposalHelp);
    arguments.Value("--override", override_,
                    "Why an action may run though its sender is not verified");
    arguments.Flag("--json", json_, kJsonHelp);
  }

 private:
  Status RunOn(storage::Store& store) override {
    ASSIGN_OR_RETURN(const storage::Ticket seen, FindMessage(store, id_));
    ASSIGN_OR_RETURN(const storage::Ticket message,
                     store.queue().Approve(seen.id, *revision_, CurrentReviewer(), proposal_,
                                           Utf8OrWindows1252(override_)));
    if (!seen.alternatives.empty()) Tell("note: this picks alternative 1, and the others are void");
    // This can have happened since the reviewer looked.
    if (!seen.newer_id.empty())
      Tell(fmt::format("note: the customer has written again since, in {}",
                       seen.newer_id.substr(0, 8)));
    return PrintDecision(message, json_,
                         fmt::format("revision {} approved by {}; {}", message.revision,
                                     CurrentReviewer(), WhatFollows(seen, message)));
  }

  static std::string WhatFollows(const storage::Ticket& before, const storage::Ticket& after) {
    bool waits = false;
    for (std::size_t i = 0; i < after.actions.size(); ++i) {
      const storage::Proposal& action = after.actions[i];
      if (before.actions.at(i).approvers != action.approvers) {
        const std::string call = ToText(action.action->call);
        return action.state == storage::ProposalState::kPending
                   ? call + " now needs a second person"
                   : "the service runs " + call;
      }
      waits = waits || action.state != storage::ProposalState::kDone;
    }
    return fmt::format("the service sends it to {}{}", after.headers.requester,
                       waits ? " once the actions are done" : "");
  }

  std::string id_;
  std::optional<std::int64_t> revision_;
  std::string proposal_;
  std::string override_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeApprove() { return std::make_unique<Approve>(); }

}  // namespace mailcell::app::commands
