#include "app/commands/command.h"
#include "app/commands/queue_filters.h"
#include "approval/views/json_view.h"
#include "approval/views/terminal.h"
#include "approval/views/text_view.h"
#include "base/log.h"

namespace mailcell::app::commands {
namespace {

class Queue : public DeskSubcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Flag("--all", all_, "List the finished messages too");
    filters_.Declare(arguments);
    arguments.Flag("--json", json_, kJsonHelp);
  }

 private:
  Status RunAtDesk() override {
    ASSIGN_OR_RETURN(QueueQuery query, filters_.Query(config()));
    query.with_finished = all_;
    ASSIGN_OR_RETURN(const std::vector<QueueRow> messages, desk().List(actor(), query));
    if (json_) {
      for (const QueueRow& message : messages) RETURN_IF_ERROR(Print(views::MessageJson(message)));
      return {};
    }
    if (messages.empty())
      return Print(filters_.any() ? "No message matches.\n" : "The queue is empty.\n");
    return Print(
        views::QueueTable(messages, Now(), views::TerminalColumns(), views::TerminalColour()));
  }

  Status RunWithoutQueue(const Error& why) override {
    Tell(why.message);
    return {};
  }

  QueueFilters filters_;
  bool all_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeQueue() { return std::make_unique<Queue>(); }

}  // namespace mailcell::app::commands
